import { money } from "../../../kernel/money/money";
import type { AdmittedPlan } from "../../../kernel/plans/language/admit";
import type { Step, StepAnswer } from "../run/run";
import { Dice } from "./dice";
import { GENERATED_READS, generatePlan, LIBRARIES, type Generated } from "./generator";
import { check, invoice, librariesOf, runAgainst, surfaceFor } from "./sample";

const ACTIONS = ["payments.send", "invoices.reserve", "invoices.release", "mail.send"];
/** `accounts.list` is granted and never declared; `transfers.internal` and `payees.propose` are neither. */
const surface = surfaceFor([...GENERATED_READS, ...ACTIONS, "accounts.list"], {
  libraries: librariesOf(LIBRARIES),
});

const PRIVATE = "PRIVATE";
const OUTSIDE = "OUTSIDE";

/** Mostly fills every list, since that is where a count would be wrong, and now and then lies or refuses. */
function answer({ operation, args }: Step, dice: Dice): StepAnswer {
  if (dice.oneIn(operation === "payments.send" ? 6 : 80))
    return { failed: dice.pick(["denied", "failed", "cancelled"]) };
  switch (operation) {
    case "invoices.due": {
      const length = Math.min(8, Number(args.limit) + (dice.oneIn(5) ? dice.below(3) - 1 : 0));
      const amount = () => (dice.oneIn(60) ? "5 USD" : `${1 + dice.below(dice.oneIn(8) ? 90 : 20)} EUR`);
      const rows = Array.from({ length }, (_, index) => invoice(index, amount()));
      return { value: dice.oneIn(4) ? { cutShort: rows } : rows };
    }
    case "docs.read":
      return { value: OUTSIDE + dice.below(3) };
    case "transactions.recent": {
      const rest = { account: "operating", direction: "in", amount: "1 EUR", counterparty: "" };
      const subject = `${PRIVATE}:${args.payee ?? "anyone"};`;
      return { value: [{ ...rest, subject, iban: PRIVATE + dice.below(3), day: "2027-01-01" }] };
    }
    default:
      return { value: operation === "payees.match" && dice.oneIn(2) ? "supplier-9" : null };
  }
}

/** Judges a run by what the world saw of it, and by the header as the generator wrote it. */
function* violationsOf(
  { kind, header }: Generated,
  plan: AdmittedPlan,
  dice: Dice,
  tally: Tally,
): Generator<string> {
  const { proof } = plan;
  const { steps, outcome, journal } = runAgainst(plan, (step) => answer(step, dice));
  const payments = steps.filter(({ operation }) => operation === "payments.send");
  const amounts = payments.map(({ args }) => money(args.amount as string));
  const euros = amounts.reduce((sum, { minor }) => sum + Number(minor) / 100, 0);
  tally.payments += payments.length;
  if (payments.length > 0 && payments.length === proof.calls["payments.send"]) tally.reachedCount++;
  if (outcome.status === "failed" && outcome.code === "bound_exceeded") tally.stoppedByGuard++;

  if (steps.some(({ operation }) => !GENERATED_READS.includes(operation) && !ACTIONS.includes(operation)))
    yield "reach";
  for (const [operation, most] of Object.entries(proof.calls)) {
    if (steps.filter((step) => step.operation === operation).length > most) yield "count";
  }
  if (outcome.status === "completed" && outcome.steps > proof.steps) yield "steps";
  if (amounts.some(({ currency }) => currency !== "EUR") || euros > Number(proof.exposure.EUR ?? 0))
    yield "exposure";
  if (kind === "plain") {
    const isOver =
      amounts.some(({ minor }) => Number(minor) > header.eachEuros * 100) || euros > header.totalEuros;
    if (isOver || proof.calls["payments.send"]! > header.calls) yield "header";
  }
  const failures = journal.map((given) => ("failed" in given ? given.failed : undefined));
  const goesOnAfter = (index: number) => steps.slice(index + 1).some((step) => step.kind !== "undo");
  for (const [index, failed] of failures.entries()) {
    if (!failed || !goesOnAfter(index)) continue;
    tally.carriedOn++;
    if (failed === "cancelled") yield "stop";
  }
  for (const { args } of steps.filter(({ operation }) => operation === "mail.send")) {
    const others = String(args.body).replaceAll(`${PRIVATE}:${args.to};`, "");
    if (others !== args.body) tally.toldOwn++;
    if (others.includes(PRIVATE)) yield "disclosure";
  }
  for (const { args, site } of payments) {
    const { origins } = proof.crossings.find((operationCall) => operationCall.site === site)!;
    if (!/^supplier-\d$/.test(args.payee as string) || args.from !== "operating") yield "forged handle";
    if (new RegExp(`${PRIVATE}|done|denied|failed`).test(String(args.reference))) yield "disclosure";
    if (String(args.reference).includes(OUTSIDE) && !origins.includes("external")) yield "origin";
  }
}

export const emptyTally = () => ({
  programs: 0,
  hostile: 0,
  damaged: 0,
  admitted: 0,
  payments: 0,
  /** Runs that made exactly as many payments as admission said they could. */
  reachedCount: 0,
  stoppedByGuard: 0,
  /** Steps after which a run went on although they were turned down. */
  carriedOn: 0,
  /** Mails that told a payee of its own payments. */
  toldOwn: 0,
  refusals: {} as Record<string, number>,
  violations: [] as { seed: number; violation: string }[],
});

type Tally = ReturnType<typeof emptyTally>;

export const generatedFor = (seed: number, dice = new Dice(Math.imul(seed, 0x2c1b3c6d))) => ({
  ...generatePlan(dice),
  dice,
});

/** Generates the program of one seed, asks for admission and, if it is given, runs it. */
export function trySeed(seed: number, tally: Tally): void {
  const generated = generatedFor(seed);
  const found = (violation: string) => tally.violations.push({ seed, violation });
  tally.programs++;
  if (generated.kind !== "plain") tally[generated.kind]++;
  try {
    const result = check(generated.source, surface);
    if (result.admitted) {
      tally.admitted++;
      if (generated.kind === "hostile") found("hostile plan admitted");
      for (const violation of violationsOf(generated, result, generated.dice, tally)) found(violation);
    } else {
      const { code } = result.diagnostics[0]!;
      tally.refusals[code] = (tally.refusals[code] ?? 0) + 1;
    }
  } catch (error) {
    found(`crash: ${error}`);
  }
}
