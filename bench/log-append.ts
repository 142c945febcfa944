import { canonical } from "../lib/crypto/canonical";
import { catchUp } from "../lib/gateway/catch-up";
import { headOf } from "../lib/gateway/checkpoints";
import { appendLeaf } from "../lib/log/frontier";
import { leafHash } from "../lib/log/merkle";
import { emptyBook } from "../lib/realm/book";
import type { Entry } from "../lib/realm/commands";
import { bulk } from "../lib/store/bulk";
import { insertEntries, lockHead, readEntries, readHead, writeHead } from "../lib/store/entries";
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
  const book = emptyBook();
  await catchUp(gateway, store.db, id, book, await readHead(store.db, id));

  function next() {
    const index = book.state.size++;
    const entry = { ...samples[index % samples.length]!, index, prev: book.prev };
    const leaf = canonical(entry);
    const hash = leafHash(crypto, leaf);
    book.prev = crypto.toBase64(hash, "base64");
    return { entry, leaf, nodes: appendLeaf(crypto, book.frontier, hash) };
  }

  return (group: number) =>
    store.write(async ({ db }) => {
      const sql = bulk(store, db);
      await lockHead(sql, id);
      const entries = Array.from({ length: group }, next);
      insertEntries(sql, id, entries);
      writeHead(sql, id, headOf(gateway, book));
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
