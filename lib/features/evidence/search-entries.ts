import { readEntriesAt, type StoredEntry } from "../../adapters/store/entries";
import { COMMON_TYPES } from "./landmarks-projection";
import type { StoredLog } from "./tiles";

const MAX_SCANNED = 20_000;
/** They follow nearly every entry, and show only when asked for. */
const BOOKKEEPING = ["log.witnessed", "log.exported"];

interface EntryQuery {
  start: number;
  end: number;
  type?: string | undefined;
  person?: string | undefined;
}

export interface EntryPage {
  entries: StoredEntry[];
  /** Where to go on from. A page can be short, or empty, and still have one. */
  next: number | undefined;
}

/** Canonical JSON puts `type` just before `v`, which ends the leaf. */
const ofType = (type: string) => ({ leaf: { contains: `"type":"${type}","v":` } });

async function fromLandmarks(
  { store, id: realm }: StoredLog,
  { start, end, type, person }: EntryQuery,
  take: number,
) {
  const where = { realm, type, person, entry: { gte: start, lt: end } };
  const rows = await store.db.landmark.findMany({ where, orderBy: { entry: "desc" }, take });
  return { found: rows.map(({ entry }) => Number(entry)), reached: start };
}

async function fromLog({ store, id: realm }: StoredLog, { start, end, type }: EntryQuery, take: number) {
  const reached = Math.max(start, end - MAX_SCANNED);
  const where = {
    realm,
    index: { gte: reached, lt: end },
    ...(type ? ofType(type) : { NOT: BOOKKEEPING.map(ofType) }),
  };
  const rows = await store.db.entry.findMany({
    where,
    select: { index: true },
    orderBy: { index: "desc" },
    take,
  });
  return { found: rows.map(({ index }) => Number(index)), reached };
}

/** The newest matching entries from `start` up to `end`. */
export async function searchEntries(log: StoredLog, query: EntryQuery, limit: number): Promise<EntryPage> {
  const isIndexed = query.person !== undefined || (query.type !== undefined && !COMMON_TYPES.has(query.type));
  const { found, reached } = await (isIndexed ? fromLandmarks : fromLog)(log, query, limit + 1);
  const entries = (await readEntriesAt(log.store.db, log.id, found.slice(0, limit))).reverse();
  return {
    entries,
    next: found.length > limit ? found[limit - 1] : reached > query.start ? reached : undefined,
  };
}
