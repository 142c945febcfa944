import { explore, simulate, STEPS_PER_REALM, tamper } from "../../drill/simulation/index";

const PROGRESS_EVERY_STEPS = 100_000;
const STEPS_PER_LOG = 60;

interface Options {
  steps: number;
  seed: string;
  from: number;
  depth: number;
  logs: number;
  realSignatures?: boolean;
  json?: boolean;
}

function run({ steps, seed, from, depth, logs, realSignatures }: Options) {
  const start = performance.now();
  const simulation = simulate({
    steps,
    seed,
    from,
    signatures: realSignatures ? "real" : "stand-in",
    onProgress(done) {
      if (done % PROGRESS_EVERY_STEPS === 0 && done < steps) console.error(`${done} steps`);
    },
  });
  return {
    ...simulation,
    stepsPerSecond: Math.round((simulation.steps * 1000) / (performance.now() - start)),
    exploration: depth > 0 ? explore(depth) : undefined,
    tampering: logs > 0 ? tamper({ seed, logs, steps: STEPS_PER_LOG, reach: Infinity }) : undefined,
  };
}

function printViolation({
  invariant,
  fault,
  trace,
}: {
  invariant: number;
  fault: string;
  trace: string[];
}): void {
  console.log(
    `\n${invariant > 0 ? `Invariant ${invariant} is broken` : "Legitimate work was refused"}: ${fault}.`,
  );
  for (const line of trace) console.log(`  ${line}`);
}

function print(report: ReturnType<typeof run>): void {
  const { seed, signatures, steps, realms, entries, legitimate, violation, exploration, tampering } = report;
  const counts = Object.entries(report.counts);
  const collisions = counts.filter(([name]) => name.startsWith("collision: "));
  for (const [name, count] of counts)
    if (name.startsWith("paid: ")) console.log(`${String(count).padStart(9)}  ${name}`);
  console.log(
    `Seed ${seed}, with ${signatures} signatures: ${steps} steps in ${realms} simulated realms, ${report.stepsPerSecond} a second.`,
  );
  console.log(
    `${entries} entries, and ${collisions.length} kinds of collision between a waiting request and an event.`,
  );
  console.log(`${legitimate.payments} legitimate payments, ${legitimate.unpaid} of them unpaid.`);
  if (exploration) console.table(exploration.scenes);
  if (tampering)
    console.log(
      `${tampering.forgeries} forgeries of ${tampering.logs} logs, with ${tampering.spends} spends.`,
    );

  const found = [violation, exploration?.violation, tampering?.violation].filter((one) => one !== undefined);
  if (found.length === 0) console.log("No invariant was broken.");
  found.forEach(printViolation);
  if (violation) {
    const again = `--seed ${JSON.stringify(seed)} --from ${violation.realm} --steps ${steps - (realms - 1) * STEPS_PER_REALM}`;
    console.log(`\nTo play that realm alone: procura simulate ${again}`);
  }
}

export function runSimulation(options: Options): void {
  const report = run(options);
  if (options.json) console.log(JSON.stringify(report));
  else print(report);
  process.exitCode = [report, report.exploration, report.tampering].some((part) => part?.violation) ? 1 : 0;
}
