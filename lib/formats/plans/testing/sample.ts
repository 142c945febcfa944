import { mailOperation, planOperations } from "../../../features/plans/operations";
import type { Operation } from "../../../kernel/catalogue/operation";
import type { Terms } from "../../../kernel/grants/terms";
import { admit, type AdmittedPlan } from "../../../kernel/plans/language/admit";
import { formatDiagnostic, isRefused } from "../../../kernel/plans/language/diagnostics";
import { onDay, readInputs } from "../../../kernel/plans/language/inputs";
import { surfaceOf, type Authority, type Surface } from "../../../kernel/plans/language/surface";
import { standardOperations } from "../../standard-operations";
import { lowerLibrary, lowerPlan } from "../lower/file";
import { startRun, type Step, type StepAnswer } from "../run/run";

export const catalogue = [...standardOperations("bank"), ...planOperations, mailOperation("mail")];

export function termsFor(names: string[], operations: Operation[] = catalogue): Terms {
  const permissions = names.map((operation) => {
    const isPriced = operations.find(({ name }) => name === operation)?.exposure;
    const limit = (each: string) => [isPriced ? { currency: "EUR", each, windows: [] } : { windows: [] }];
    return { operation, limits: limit("250000.00 EUR"), unattended: limit("5000.00 EUR") };
  });
  return { label: "Sample", notBefore: 0, expires: 1, depth: 0, permissions };
}

export const PAYABLES = ["docs.read", "extract.invoice", "invoices.match", "invoices.due", "payments.send"];

export const surfaceFor = (names = PAYABLES, authority: Partial<Authority> = {}) =>
  surfaceOf({
    chain: [termsFor(names)],
    operations: catalogue,
    isMailServer: (connector) => connector === "mail",
    ...authority,
  });

export const everything = surfaceFor(catalogue.map(({ name }) => name));

export function check(source: string, surface: Surface = surfaceFor()) {
  const lowered = lowerPlan(source);
  return isRefused(lowered) ? lowered : admit(lowered, surface);
}

export function admitted(source: string, surface?: Surface): AdmittedPlan {
  const result = check(source, surface);
  if (!result.admitted) throw new Error(result.diagnostics.map(formatDiagnostic).join("\n"));
  return result;
}

export function codesOf(source: string, surface?: Surface): string[] {
  const result = check(source, surface);
  return result.admitted ? [] : [...new Set(result.diagnostics.map(({ code }) => code))];
}

export function librariesOf(sources: Record<string, string>): Surface["libraries"] {
  return new Map(
    Object.entries(sources).map(([name, source]) => {
      const lowered = lowerLibrary(source);
      if (isRefused(lowered)) throw new Error(lowered.diagnostics.map(formatDiagnostic).join("\n"));
      return [name, { digest: `digest of ${name}`, module: lowered }];
    }),
  );
}

export const invoice = (number: number, amount: string) => ({
  id: `invoice-${number}`,
  account: "operating",
  payee: `supplier-${number}`,
  supplier: `Supplier ${number}`,
  amount,
  reference: `INV-${number}`,
  dueOn: "2027-01-08",
});

/** Runs a plan to its end against a world that answers at once. */
export function runAgainst(
  plan: AdmittedPlan,
  world: (step: Step) => StepAnswer,
  given: Record<string, unknown> = {},
) {
  const inputs = readInputs(plan.proof, given);
  if (isRefused(inputs)) throw new Error("The inputs do not fit");
  const run = startRun(plan, onDay(inputs, "2027-01-31"));
  const steps: Step[] = [];
  const journal: StepAnswer[] = [];
  let next = run.next();
  while (!next.done) {
    steps.push(next.value);
    journal.push(world(next.value));
    next = run.next(journal.at(-1)!);
  }
  return { outcome: next.value, steps, journal };
}
