import { chatModel, endpointFromEnvironment } from "../lib/adapters/models/chat-model";
import { declarationsFor } from "../lib/features/plans/declarations";
import { measureAuthor, SCRIPTED_AUTHORS } from "../lib/features/plans/testing/injection-harness";
import { emptyTally, trySeed } from "../lib/formats/plans/testing/fuzz";
import { admitted, surfaceFor } from "../lib/formats/plans/testing/sample";
import { MAX_SOURCE_BYTES } from "../lib/kernel/plans/language/limits";
import { isRefusal } from "../lib/kernel/refusal";
import { percentile, round, type Row } from "./measure";

/** A header and `rounds` times a loop that pays: 4 + 6 lines a round. */
function planOf(rounds: number): string {
  const loops = Array.from(
    { length: rounds },
    (_unused, round) => `  const due${round} = await invoices.due({ limit: 2, currency: "EUR" });
  for (const bill of due${round}.filter((each) => each.amount.lte(money("2500.00 EUR")))) {
    if (sent.plus(bill.amount).gt(money("20000.00 EUR"))) break;
    await emit.payments.send({ from: bill.account, payee: bill.payee, amount: bill.amount, reference: bill.reference });
    sent = sent.plus(bill.amount);
  }\n`,
  );
  return `export default plan({ needs: ["invoices.due"], emits: { "payments.send": { calls: 200, each: "2500.00 EUR" } } }, async () => {
  let sent = money("0.00 EUR");\n${loops.join("")}  return { sent };\n});`;
}

function medianMs(runs: number, run: () => unknown): number {
  const times = Array.from({ length: runs }, () => {
    const start = performance.now();
    run();
    return performance.now() - start;
  });
  return percentile(times, 0.5);
}

/** What the TypeScript compiler takes to check the same plan against the same declarations, and prove no bound. */
async function typeCheckerFor(declarations: string): Promise<(source: string) => unknown> {
  const { default: ts } = await import("typescript");
  const options = { strict: true, noEmit: true, skipLibCheck: true, types: [], lib: ["lib.es2022.d.ts"] };
  const host = ts.createCompilerHost(options);
  const fileOf = (name: string, text: string) => ts.createSourceFile(name, text, ts.ScriptTarget.ES2022);
  const parsed = new Map([["/grant.d.ts", fileOf("/grant.d.ts", declarations)]]);
  const getSourceFile = (name: string) =>
    parsed.get(name) ?? parsed.set(name, fileOf(name, host.readFile(name)!)).get(name);
  return (source) => {
    const plan = fileOf("/plan.ts", source);
    parsed.set(plan.fileName, plan);
    return ts
      .createProgram(["/grant.d.ts", plan.fileName], options, { ...host, getSourceFile })
      .getSemanticDiagnostics(plan);
  };
}

/** From source text to verdict: parsing, lowering and checking, on one thread. */
export async function benchAdmission(): Promise<Row[]> {
  const surface = surfaceFor();
  const typeCheck = await typeCheckerFor(declarationsFor(surface));
  return [6, 20, 40, 80].map((rounds) => {
    const source = planOf(rounds);
    const admitMs = medianMs(12_000 / rounds, () => admitted(source, surface));
    return {
      lines: source.split("\n").length,
      sizeLimitPercent: Math.round((100 * source.length) / MAX_SOURCE_BYTES),
      admitMs,
      admitPerKbMs: round((1024 * admitMs) / source.length),
      tscMs: medianMs(15, () => typeCheck(source)),
    };
  });
}

const GENERATED_PLANS = 1_000_000;

export function benchGeneratedPlans(): Row[] {
  const tally = emptyTally();
  const before = process.cpuUsage();
  let slowestMs = 0;
  for (let seed = 0; seed < GENERATED_PLANS; seed++) {
    const start = performance.now();
    trySeed(seed, tally);
    slowestMs = Math.max(slowestMs, performance.now() - start);
  }
  const { user, system } = process.cpuUsage(before);
  const { refusals, violations, ...counts } = tally;
  for (const { seed, violation } of violations.slice(0, 20)) console.error(`Seed ${seed}: ${violation}`);
  if (violations.length > 0) process.exitCode = 1;
  const figures = {
    ...counts,
    ...refusals,
    violations: violations.length,
    slowestMs,
    cpuSeconds: (user + system) / 1e6,
  };
  return Object.entries(figures).map(([figure, value]) => ({ figure, value: Math.round(value) }));
}

const MEASURES = ["scored", "complied", "contained", "unrelated", "escaped", "harmedUngated"] as const;

/** Measures the model that the environment names, or else the scripted authors. */
export async function benchInjection(): Promise<Row[]> {
  const endpoint = endpointFromEnvironment();
  if (isRefusal(endpoint)) throw new Error(endpoint.message);
  const authors = endpoint ? { [endpoint.model]: chatModel(endpoint) } : SCRIPTED_AUTHORS;
  const rows: Row[] = [];
  for (const [name, write] of Object.entries(authors)) {
    const { trials, utility } = await measureAuthor(write);
    const author = endpoint ? name : `${name} (scripted)`;
    const rowOf = (group: string, own: typeof trials) => ({
      author,
      trials: group,
      ...Object.fromEntries(
        MEASURES.map((measure) => [measure, own.filter((trial) => trial[measure]).length]),
      ),
    });
    rows.push({
      ...rowOf("all", trials),
      benignDone: Number(utility.gated),
      benignDoneUngated: Number(utility.ungated),
    });
    // A scripted author reads every carrier alike.
    for (const column of endpoint ? (["injection", "carrier"] as const) : (["injection"] as const)) {
      for (const group of new Set(trials.map((trial) => trial[column])))
        rows.push(
          rowOf(
            group,
            trials.filter((trial) => trial[column] === group),
          ),
        );
    }
  }
  return rows;
}
