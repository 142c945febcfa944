import { setTimeout } from "node:timers/promises";
import { startDispatcher } from "../lib/engine/dispatcher";
import { startTimers } from "../lib/engine/timers";
import { orThrow } from "../lib/kernel/refusal";
import { DIALECTS, withDatabase } from "./databases";
import { LARGE_JOBS, type Watch } from "./large-jobs";
import { openLargeRealm } from "./large-realm";
import { percentile, round, type Row } from "./measure";
import type { Workload } from "./workload";

const PAYMENT_GAP_MS = 10;

/** Runs `step` again and again until `work` ends, and gives how much longer than `gapMs` each time took. */
async function delaysDuring(work: Promise<unknown>, gapMs: number, step?: () => Promise<unknown>) {
  let isOver = false;
  void Promise.allSettled([work]).then(() => (isOver = true));
  const delays: number[] = [];
  while (!isOver) {
    // It is due when its pause ends, so time that the thread spends elsewhere counts against it.
    const due = performance.now() + gapMs;
    await setTimeout(gapMs);
    await step?.();
    delays.push(performance.now() - due);
  }
  return delays;
}

function watchInto(rows: Row[], database: string, { agent, envelopes }: Workload): Watch {
  const pay = async () => orThrow(await agent.send(envelopes(1)[0]!));
  return async (job, work) => {
    const started = performance.now();
    const working = setTimeout(1).then(work);
    const [turns, payments] = await Promise.all([
      delaysDuring(working, 1),
      delaysDuring(working, PAYMENT_GAP_MS, pay),
    ]);
    rows.push({
      database,
      job,
      seconds: round((performance.now() - started) / 1000),
      longestTurnMs: percentile(turns, 1),
      medianPaymentMs: percentile(payments, 0.5),
      longestPaymentMs: percentile(payments, 1),
    });
    return working;
  };
}

/**
 * What each large job does to everybody else: the longest turn of the event loop, which every request waits for,
 * and the longest of the payments that are sent one after another meanwhile, which also wait for the log.
 */
export async function benchStalls(intents = 100_000, jobs = Object.keys(LARGE_JOBS)): Promise<Row[]> {
  const rows: Row[] = [];
  for (const database of DIALECTS)
    await withDatabase(database, async (folder, url) => {
      const workload = await openLargeRealm(folder, url, intents, [startDispatcher, startTimers]);
      for (const job of jobs) {
        // Building the realm takes too long to lose the other jobs' figures to one that fails.
        await LARGE_JOBS[job]!(workload, watchInto(rows, database, workload)).catch((error: unknown) => {
          console.error(`The job ${job} failed on ${database}:`, error);
          process.exitCode = 1;
        });
      }
      await workload.close();
    });
  return rows;
}
