import { proposeBatchAs, voteOnBatchAs } from "../lib/demo/batches";
import type { Cast } from "../lib/demo/cast";
import { euros } from "../lib/demo/sample-grants";
import { payment, type ScriptedAgent } from "../lib/demo/scripted-agent";
import { addChain, inProcess } from "../lib/demo/seed";
import { addPerson } from "../lib/demo/set-up";
import { runTimers } from "../lib/engine/timers";
import { readBatchDossier } from "../lib/features/batches/batch-dossier";
import { readDossier } from "../lib/features/queue/dossier";
import { listQueue } from "../lib/features/queue/list-queue";
import { orThrow } from "../lib/kernel/refusal";
import { DIALECTS, withDatabase } from "./databases";
import { percentile, round, type Row } from "./measure";
import { openWorkload } from "./workload";

let references = 0;
const nextPayment = () => payment("main", `payee-${++references % 1000}`, "12.50 EUR", `DESK-${references}`);

async function timed<T>(work: () => Promise<T>): Promise<[millis: number, result: T]> {
  const start = performance.now();
  const result = await work();
  return [round(performance.now() - start), result];
}

async function medianMillis(work: () => Promise<unknown>): Promise<number> {
  const millis = [];
  for (let run = 0; run < 9; run++) millis.push((await timed(async () => orThrow(await work())))[0]);
  return percentile(millis, 0.5);
}

/** An agent whose every payment is held. */
export async function addHeldAgent(cast: Cast): Promise<ScriptedAgent> {
  const { gateway } = cast;
  const permission = {
    operation: "payments.send",
    accounts: "any",
    payees: "any",
    countries: "any",
  } as const;
  const permissions = [{ ...permission, limits: euros(100), unattended: [] }];
  const links = [{ agent: "desk", name: "Desk", label: "Always held", permissions }];
  return inProcess(gateway, await addChain(cast, { links, example: nextPayment() }, gateway.now()));
}

async function batchRow(cast: Cast, agent: ScriptedAgent, lines: number): Promise<Row> {
  const { gateway } = cast;
  const actions = Array.from({ length: lines }, nextPayment);
  const [proposeMillis, batch] = await timed(async () =>
    orThrow(await proposeBatchAs(gateway, agent, actions)),
  );
  const [readMillis] = await timed(async () =>
    orThrow(await readBatchDossier(gateway, cast.caller("cleo"), batch.id)),
  );
  const [voteMillis] = await timed(async () => orThrow(await voteOnBatchAs(cast, "cleo", batch.id)));
  const [settleMillis] = await timed(async () => {
    while (await gateway.read(({ intents }) => intents.size > 0))
      await gateway.nextEntry(batch.lines.at(-1)!.id, 20);
  });
  return { name: `a batch of ${lines}`, proposeMillis, readMillis, voteMillis, settleMillis };
}

async function queueRow(cast: Cast, agent: ScriptedAgent, held: number): Promise<Row> {
  const { gateway } = cast;
  while (gateway.peek().intents.size < held)
    await Promise.all(Array.from({ length: 100 }, async () => orThrow(await agent.propose(nextPayment()))));
  const caller = cast.caller("cleo");
  const ids = [...gateway.peek().intents.keys()];
  return {
    name: `${held} held`,
    listMillis: await medianMillis(() => listQueue(gateway, caller, {})),
    readMillis: await medianMillis(() => readDossier(gateway, caller, ids[held / 2]!)),
    timersMillis: await medianMillis(() => runTimers(gateway)),
    voteMillis: await medianMillis(() => cast.vote("cleo", ids.pop()!)),
  };
}

/** What an approver waits for, at the usual sizes and at the limits. Each size is the baseline of the next. */
export async function benchDesk(): Promise<Row[]> {
  const rows: Row[] = [];
  for (const dialect of DIALECTS) {
    await withDatabase(dialect, async (folder, database) => {
      const { cast, close } = await openWorkload(folder, database);
      await addPerson(cast, "cleo", { name: "Cleo Placeholder" }, ["approver"], ["approvers"]);
      const agent = await addHeldAgent(cast);
      for (const lines of [50, 500, 5000]) rows.push({ dialect, ...(await batchRow(cast, agent, lines)) });
      for (const held of [200, 10_000]) rows.push({ dialect, ...(await queueRow(cast, agent, held)) });
      await close();
    });
  }
  return rows;
}
