import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { storedHistory } from "../lib/adapters/store/stored-history";
import { seededRandom } from "../lib/demo/random";
import { untilSent } from "../lib/engine/dispatch/until-sent";
import { orThrow } from "../lib/kernel/refusal";
import { DIALECTS, withDatabase, type Dialect } from "./databases";
import { addBudget, addKeysAndRules, customerNamed, useKeys } from "./keyed-workload";
import { cpuMicrosEach, inTurns, round, type Row } from "./measure";
import { inMemoryPipeline } from "./pipeline";
import { openWorkload, type Workload } from "./workload";

const KEYS = 1_000_000;
const KEYS_PER_COMMIT = 10_000;
const WARM_UP = 3200;
const SLICE = 640;
const GROUP = 32;

setFlagsFromString("--expose-gc");
const collectGarbage = runInNewContext("gc") as () => void;

function heapMegabytes(): number {
  collectGarbage();
  return round(process.memoryUsage().heapUsed / 1e6);
}

type Act = (envelopes: string[]) => unknown;

/** Whole actions through the database and the sandbox bank, with no HTTP. */
const durably =
  ({ agent, gateway }: Workload): Act =>
  (envelopes) =>
    Promise.all(
      envelopes.map(async (envelope) => {
        const { id, status } = orThrow(await agent.send(envelope));
        if (status === "denied" || status === "held") throw new Error(`An action was ${status}`);
        await untilSent(gateway, id!);
      }),
    );

async function inMemory({ gateway }: Workload): Promise<Act> {
  const run = await inMemoryPipeline(gateway);
  return (envelopes) => {
    if (run(envelopes) < envelopes.length) throw new Error("An action did not execute");
  };
}

async function sliceOf(workload: Workload, act: Act, more?: () => object) {
  await cpuMicrosEach(workload.envelopes(WARM_UP, more), GROUP, act);
  return () => cpuMicrosEach(workload.envelopes(SLICE, more), GROUP, act);
}

async function storeKeys(workload: Workload): Promise<void> {
  const { store, id } = workload.gateway;
  for (let first = 0; first < KEYS; first += KEYS_PER_COMMIT) {
    await store.commit(async (sql) => {
      const history = storedHistory(sql, id);
      await useKeys(workload, history, first, KEYS_PER_COMMIT);
      history.flush(sql);
    });
  }
}

const withWorkload = <T>(dialect: Dialect, work: (workload: Workload) => Promise<T>) =>
  withDatabase(dialect, async (folder, database) => {
    const workload = await openWorkload(folder, database);
    return work(workload).finally(workload.close);
  });

async function compare(dialect: Dialect, plain: Workload, keyed: Workload): Promise<Row[]> {
  const random = seededRandom("customers");
  const customer = () => ({ customer: customerNamed(random.below(KEYS)) });
  async function contest(name: string, actOf: (workload: Workload) => Act | Promise<Act>): Promise<Row> {
    const micros = await inTurns({
      plain: await sliceOf(plain, await actOf(plain)),
      keyed: await sliceOf(keyed, await actOf(keyed), customer),
    });
    const times = round(micros.keyed / micros.plain);
    return { name, plainCpuMicros: round(micros.plain), cpuMicros: round(micros.keyed), times };
  }

  await addKeysAndRules(keyed);
  const rows = dialect === "sqlite" ? [await contest("in memory, each key new", inMemory)] : [];
  rows.push({ ...(await contest(`${dialect}, no keys stored`, durably)), heapMegabytes: heapMegabytes() });
  await storeKeys(keyed);
  rows.push({ ...(await contest(`${dialect}, ${KEYS} keys`, durably)), heapMegabytes: heapMegabytes() });
  await addBudget(keyed);
  rows.push({
    ...(await contest(`${dialect}, and a budget per payee`, durably)),
    heapMegabytes: heapMegabytes(),
  });
  return rows;
}

/** A window per customer, with rules on attributes, the time and the payee's median, against a plain action. */
export async function benchKeys(): Promise<Row[]> {
  const rows: Row[] = [];
  for (const dialect of DIALECTS)
    rows.push(
      ...(await withWorkload(dialect, (plain) =>
        withWorkload(dialect, (keyed) => compare(dialect, plain, keyed)),
      )),
    );
  return rows;
}
