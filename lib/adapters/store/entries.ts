import { setImmediate } from "node:timers/promises";
import type { CommandKind, Entry } from "../../kernel/all-commands";
import type { Carried, Contents } from "../../kernel/crypto/attachment";
import type { Recorded } from "../../kernel/realm-log";
import type { Bulk, Db, Pipeline } from "./store";

const PAGE_ENTRIES = 2000;
const SHORT_PAGE_ENTRIES = 250;

export interface StoredEntry extends Carried {
  index: number;
  leaf: string;
}

export interface Head {
  size: number;
  /** The signed note over the first `size` entries. Empty before the first. */
  checkpoint: string;
}

const parseContents = (json: string | null) => (json === null ? undefined : (JSON.parse(json) as Contents));
const contentsJson = (contents: Contents | undefined) => (contents ? JSON.stringify(contents) : null);

interface EntryRow {
  index: bigint;
  leaf: string;
  objects: string | null;
  attachments: string | null;
}

function stored(row: EntryRow): StoredEntry {
  return {
    index: Number(row.index),
    leaf: row.leaf,
    objects: parseContents(row.objects),
    attachments: parseContents(row.attachments),
  };
}

export async function readHead(db: Db, realm: string): Promise<Head> {
  const [head] = await db.$queryRaw<
    { size: bigint; checkpoint: string }[]
  >`SELECT "size", "checkpoint" FROM "Realm" WHERE "id" = ${realm}`;
  return { size: Number(head!.size), checkpoint: head!.checkpoint };
}

/** Reads the head and keeps every other writer of the realm out until the transaction ends. */
export async function lockHead(sql: Bulk, realm: string): Promise<Head> {
  const [head] = await sql.query<{ size: bigint; checkpoint: string }>(
    `UPDATE "Realm" SET "size" = "size" WHERE "id" IN (VALUES ?) RETURNING "size", "checkpoint"`,
    [[realm]],
  );
  return { size: Number(head!.size), checkpoint: head!.checkpoint };
}

export function writeHead(sql: Pipeline, realm: string, { size, checkpoint }: Head): void {
  sql.send(
    `INSERT INTO "Realm" ("id", "size", "checkpoint") VALUES ?
     ON CONFLICT ("id") DO UPDATE SET "size" = excluded."size", "checkpoint" = excluded."checkpoint"`,
    [[realm, size, checkpoint]],
  );
}

export function insertEntries(sql: Pipeline, realm: string, entries: (Recorded & Carried)[]): void {
  sql.send(
    `INSERT INTO "Entry" ("realm", "index", "leaf", "objects", "attachments") VALUES ?`,
    entries.map(({ entry, leaf, objects, attachments }) => [
      realm,
      entry.index,
      leaf,
      contentsJson(objects),
      contentsJson(attachments),
    ]),
  );
  sql.send(
    `INSERT INTO "TreeNode" ("realm", "level", "index", "hash") VALUES ?`,
    entries.flatMap(({ nodes }) =>
      nodes.map(({ level, index, hash }) => [realm, level, index, Buffer.from(hash).toString("base64")]),
    ),
  );
}

/** The entries from `start` up to but not including `end`, a page in each turn of the event loop. */
export async function* readEntries(
  db: Db,
  realm: string,
  start: number,
  end: number,
): AsyncGenerator<StoredEntry[]> {
  for (let from = start; from < end; from += SHORT_PAGE_ENTRIES) {
    if (from > start) await setImmediate();
    const index = { gte: from, lt: Math.min(end, from + SHORT_PAGE_ENTRIES) };
    yield (await db.entry.findMany({ where: { realm, index }, orderBy: { index: "asc" } })).map(stored);
  }
}

/** All that it takes to apply those entries, in pages that hold nobody up. */
export async function* readLeaves(db: Db, realm: string, start: number, end: number) {
  const select = { index: true, leaf: true, objects: true };
  for (let from = start; from < end; from += SHORT_PAGE_ENTRIES) {
    const where = { realm, index: { gte: from, lt: Math.min(end, from + SHORT_PAGE_ENTRIES) } };
    const rows = await db.entry.findMany({ where, select, orderBy: { index: "asc" } });
    yield rows.map((row) => stored({ ...row, attachments: null }));
  }
}

/** `readEntries` in plain SQL, for the sequencer. */
export async function* queryEntries(
  sql: Bulk,
  realm: string,
  start: number,
  end: number,
): AsyncGenerator<StoredEntry[]> {
  for (let from = start; from < end; from += PAGE_ENTRIES) {
    const rows = await sql.query<EntryRow>(
      `SELECT "index", "leaf", "objects", "attachments" FROM (VALUES ?) AS wanted CROSS JOIN "Entry"
       WHERE "realm" = column1 AND "index" >= CAST(column2 AS BIGINT) AND "index" < CAST(column3 AS BIGINT)
       ORDER BY "index"`,
      [[realm, from, Math.min(end, from + PAGE_ENTRIES)]],
    );
    yield rows.map(stored);
  }
}

export async function readEntriesAt(db: Db, realm: string, indexes: number[]): Promise<StoredEntry[]> {
  return (
    await db.entry.findMany({ where: { realm, index: { in: indexes } }, orderBy: { index: "asc" } })
  ).map(stored);
}

export async function readEntry(db: Db, realm: string, index: number): Promise<StoredEntry | undefined> {
  return (await readEntriesAt(db, realm, [index]))[0];
}

/** An entry that the log is known to hold, without its objects and attachments, which can be megabytes. */
export async function readLogged<K extends CommandKind = CommandKind>(
  db: Db,
  realm: string,
  index: number | bigint,
) {
  const where = { realm_index: { realm, index } };
  const { leaf } = await db.entry.findUniqueOrThrow({ where, select: { leaf: true } });
  return JSON.parse(leaf) as Entry<K>;
}
