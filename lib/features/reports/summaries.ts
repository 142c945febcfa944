import { setImmediate } from "node:timers/promises";
import { BLOCK_ENTRIES, blockOf } from "../../adapters/store/blocks";
import { lockHead } from "../../adapters/store/entries";
import type { Pipeline } from "../../adapters/store/store";
import type { Gateway } from "../../engine/gateway";
import { repeat, type Service } from "../../engine/repeat";
import { cellOf, mergeCells, selectCells, type Cell, type CellRow } from "./cells";

// Summaries are made after the fact, so a payment writes none. Where one is missing, readers go to the rows.

const EVERY_MS = 5000;

const inBlock = (block: number) =>
  `"realm" IN (VALUES ?) AND "entry" >= ${block * BLOCK_ENTRIES} AND "entry" < ${(block + 1) * BLOCK_ENTRIES}`;

const SUMMARIES = {
  async totals(sql: Pipeline, realm: string, block: number) {
    const rows = await sql.query<CellRow>(selectCells(inBlock(block)), [[realm]]);
    return JSON.stringify(mergeCells(rows.map(cellOf)).map((cell) => ({ ...cell, minor: `${cell.minor}` })));
  },
  async references(sql: Pipeline, realm: string, block: number) {
    const rows = await sql.query<{ reference: string }>(
      `SELECT "reference" FROM "Intent" WHERE ${inBlock(block)} AND "reference" IS NOT NULL`,
      [[realm]],
    );
    return rows.map(({ reference }) => reference).join(" ");
  },
};

async function summarized({ store, id: realm }: Gateway, kind: keyof typeof SUMMARIES): Promise<Set<number>> {
  const rows = await store.db.blockSummary.findMany({ where: { realm, kind }, select: { block: true } });
  return new Set(rows.map(({ block }) => block));
}

/** Makes the summaries that finished blocks lack, newest first. */
export async function summarize(gateway: Gateway, isStopped = () => false): Promise<void> {
  const { store, id: realm } = gateway;
  const finished = blockOf(gateway.peek().size);
  if (finished === 0) return;
  for (const kind of ["totals", "references"] as const) {
    const done = await summarized(gateway, kind);
    for (let block = finished - 1; block >= 0 && !isStopped(); block--) {
      if (done.has(block)) continue;
      await store.commit(async (sql) => {
        // Whatever would outdate the summary holds the same lock, and deletes it.
        await (kind === "totals" ? lockHead(sql, realm) : sql.lock(`erasure ${realm}`));
        sql.send(
          `INSERT INTO "BlockSummary" ("realm", "kind", "block", "content") VALUES ? ON CONFLICT DO NOTHING`,
          [[realm, kind, block, await SUMMARIES[kind](sql, realm, block)]],
        );
      });
      await setImmediate();
    }
  }
}

export function startSummaries(gateway: Gateway): Service {
  let isStopped = false;
  const ticking = repeat(gateway.log, EVERY_MS, () => summarize(gateway, () => isStopped));
  return {
    stop() {
      isStopped = true;
      return ticking.stop();
    },
  };
}

/** The totals of those blocks that have them, among the entries from `start` up to `end`. */
export async function storedTotals({ store, id: realm }: Gateway, start: number, end: number) {
  const rows = await store.db.blockSummary.findMany({
    where: { realm, kind: "totals", block: { gte: blockOf(start), lte: blockOf(end) } },
    select: { block: true, content: true },
  });
  const cellsIn = (content: string) =>
    (JSON.parse(content) as Cell[]).map((cell) => Object.assign(cell, { minor: BigInt(cell.minor) }));
  return new Map(rows.map(({ block, content }) => [block, cellsIn(content)]));
}

/** The blocks in which no reference holds `key`, which has only letters and digits. */
export async function blocksWithout({ store, id: realm }: Gateway, key: string): Promise<Set<number>> {
  const rows = await store.db.blockSummary.findMany({
    where: { realm, kind: "references", NOT: { content: { contains: key } } },
    select: { block: true },
  });
  return new Set(rows.map(({ block }) => block));
}
