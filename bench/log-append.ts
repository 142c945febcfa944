import { insertEntries, lockHead, readEntries, readHead, writeHead } from "../lib/adapters/store/entries";
import { catchUp } from "../lib/engine/catch-up";
import { headOf } from "../lib/engine/checkpoints";
import type { Entry } from "../lib/kernel/all-commands";
import { canonical } from "../lib/kernel/crypto/canonical";
import { emptyRealmLog } from "../lib/kernel/realm-log";
import { appendLeaf } from "../lib/kernel/tlog/frontier";
import { leafHash } from "../lib/kernel/tlog/merkle";
import { DIALECTS, withDatabase } from "./databases";
import { round, type Row } from "./measure";
import { openWorkload, type Workload } from "./workload";

/** Appends real entries again, undecided: each is serialized, chained and hashed, and each group is signed and synced. */
async function appender({ gateway, agent, envelopes }: Workload) {
  const { store, crypto, id } = gateway;
  const first = gateway.peek().size;
  await Promise.all(envelopes(100).map(agent.send));
  const samples: Entry[] = [];
  for await (const page of readEntries(store.db, id, first, gateway.peek().size))
    samples.push(...page.map(({ leaf }) => JSON.parse(leaf) as Entry));
  await gateway.close();
  const realmLog = emptyRealmLog();
  await catchUp(gateway, store.db, id, realmLog, await readHead(store.db, id));

  function next() {
    const index = realmLog.state.size++;
    const entry = { ...samples[index % samples.length]!, index, prev: realmLog.prev };
    const leaf = canonical(entry);
    const hash = leafHash(crypto, leaf);
    realmLog.prev = crypto.toBase64(hash, "base64");
    return { entry, leaf, nodes: appendLeaf(crypto, realmLog.frontier, hash) };
  }

  return (group: number) =>
    store.commit(async (sql) => {
      await lockHead(sql, id);
      const entries = Array.from({ length: group }, next);
      insertEntries(sql, id, entries);
      writeHead(sql, id, headOf(gateway, realmLog));
    });
}

export async function benchLogAppend(): Promise<Row[]> {
  const rows: Row[] = [];
  for (const database of DIALECTS) {
    await withDatabase(database, async (folder, url) => {
      const workload = await openWorkload(folder, url, { payees: 10 });
      const append = await appender(workload);
      for (const [group, commits] of [
        [1, 1000],
        [512, 300],
      ] as const) {
        const started = performance.now();
        for (let commit = 0; commit < commits; commit++) await append(group);
        rows.push({
          database,
          group,
          entriesPerSecond: round((group * commits * 1000) / (performance.now() - started)),
        });
      }
      await workload.gateway.store.close();
    });
  }
  return rows;
}
