import { setTimeout as sleep } from "node:timers/promises";
import { backTest, type BackTestRequest } from "../lib/features/policy/back-test";
import { joinBackTests, RUN_INTENTS, type BackTest } from "../lib/features/policy/back-test-summary";
import { orThrow } from "../lib/kernel/refusal";
import { DIALECTS, withDatabase } from "./databases";
import { percentile, round, type Row } from "./measure";
import { openWorkload, type Workload } from "./workload";

const HOLD =
  '@id("new") @hold("approvers:1") forbid (principal, action, resource) when { context.amount > 200000 };';
const PROPOSAL_GAP_MS = 20;

/** The latencies of proposals that are sent one after another until `work` ends. */
async function proposeDuring({ agent, envelopes }: Workload, work: Promise<unknown>) {
  let done = false;
  const ended = work.finally(() => (done = true));
  const millis: number[] = [];
  while (!done) {
    // A proposal is due when its pause ends, so time that the thread spends elsewhere counts against it.
    const due = performance.now() + PROPOSAL_GAP_MS;
    await sleep(PROPOSAL_GAP_MS);
    orThrow(await agent.send(envelopes(1)[0]!));
    millis.push(performance.now() - due);
  }
  await ended;
  return { proposalP50Millis: percentile(millis, 0.5), proposalP99Millis: percentile(millis, 0.99) };
}

export async function runBackTest({ gateway, cast, policy }: Workload): Promise<Row> {
  const start = performance.now();
  let report: BackTest | undefined;
  let cursor: BackTestRequest["cursor"];
  let updates = 0;
  do {
    const stretch = orThrow(
      await backTest(gateway, cast.caller("ada"), { text: `${policy}\n${HOLD}`, cursor }),
    );
    report = report ? joinBackTests(report, stretch) : stretch;
    cursor = stretch.next;
    updates++;
  } while (cursor);
  const seconds = round((performance.now() - start) / 1000);
  return { intents: report.tested, stricter: report.stricter.count, updates, seconds };
}

/** A back-test of 101 rules over stored history, and what it does to proposals that arrive meanwhile. */
export async function benchBackTest(): Promise<Row[]> {
  const rows: Row[] = [];
  for (const dialect of DIALECTS) {
    await withDatabase(dialect, async (folder, database) => {
      const workload = await openWorkload(folder, database);
      let stored = 0;
      for (const size of [RUN_INTENTS / 10, RUN_INTENTS]) {
        for (; stored < size; stored += 250)
          await Promise.all(
            workload.envelopes(250).map(async (envelope) => orThrow(await workload.agent.send(envelope))),
          );
        const running = runBackTest(workload);
        rows.push({
          dialect,
          name: "back-test",
          ...(await proposeDuring(workload, running)),
          ...(await running),
        });
      }
      rows.push({ dialect, name: "proposals alone", ...(await proposeDuring(workload, sleep(5000))) });
      await workload.close();
    });
  }
  return rows;
}
