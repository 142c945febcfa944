import type { Status } from "../../kernel/intents/status";
import type { WouldBe } from "../../kernel/observing/state";
import type { ExplainedReason } from "../../kernel/refusal";
import { forgetTotals } from "./blocks";
import { insertRows, updateRows, type Row, type TableName } from "./rows";
import type { Pipeline } from "./store";

/** What an entry changed about an intent. What is absent stays as it was. */
export interface Progress {
  status?: Status | undefined;
  reasons?: ExplainedReason[] | undefined;
  /** The connector's answer, as JSON. */
  result?: string | undefined;
  settlement?: string | undefined;
  /** Only the entry that decides an intent gives this. */
  wouldBe?: WouldBe | undefined;
  heldBy?: string | undefined;
  deniedBy?: string | undefined;
}

export interface NewIntent {
  entry: number;
  time: number;
  agent: string;
  grant: string;
  operation: string;
  params: string;
  reference: string | null;
  payee: string | null;
  currency: string | null;
  amountMinor: bigint | null;
  risk: number | null;
  money: string;
}

/** What one transaction's entries change in the projections. */
export interface Writes {
  /** Notes that the entry at `index` concerns an intent. `created` is given with its first. */
  intent(id: string, index: number, progress: Progress, created?: NewIntent): void;
  insert<T extends TableName>(table: T, row: Row<T>): void;
  /** Sets what `data` gives in the rows that equal one of `keys`. */
  update<T extends TableName>(table: T, keys: Partial<Row<T>>[], data: Partial<Row<T>>): void;
  /** Any other write. These, inserts and updates run in order, after the intents have been written. */
  later(write: (sql: Pipeline) => unknown): void;
}

const NEW_COLUMNS = [
  "entry",
  "time",
  "agent",
  "grant",
  "operation",
  "params",
  "reference",
  "payee",
  "currency",
  "amountMinor",
  "risk",
  "money",
] as const;

const INSERT_INTENTS = `INSERT INTO "Intent" ("id", "entries", "status", "reasons", "result", "settlement",
  "heldBy", "deniedBy", "realm", "wouldBe", "${NEW_COLUMNS.join('", "')}") VALUES ?`;

const UPDATE_INTENTS = `UPDATE "Intent" SET "entries" = "entries" || ',' || column2, "status" = COALESCE(column3, "status"),
  "reasons" = COALESCE(column4, "reasons"), "result" = COALESCE(column5, "result"),
  "settlement" = COALESCE(column6, "settlement"), "heldBy" = COALESCE(column7, "heldBy"),
  "deniedBy" = COALESCE(column8, "deniedBy") FROM (VALUES ?) AS changed WHERE "id" = column1`;

export function mergeProgress(earlier: Progress, later: Progress): Progress {
  return {
    status: later.status ?? earlier.status,
    reasons: later.reasons ?? earlier.reasons,
    result: later.result ?? earlier.result,
    settlement: later.settlement ?? earlier.settlement,
    wouldBe: later.wouldBe ?? earlier.wouldBe,
    heldBy: later.heldBy ?? earlier.heldBy,
    deniedBy: later.deniedBy ?? earlier.deniedBy,
  };
}

interface Collected extends Writes {
  /** Sends what has been noted of intents so far. */
  sendIntents(sql: Pipeline): void;
  flush(sql: Pipeline): Promise<void>;
}

/** Collects writes, so that an intent's row is written once however many of its entries a commit holds. */
export function collectWrites(realm: string): Collected {
  const intents = new Map<string, { entries: string; progress: Progress; created: NewIntent | undefined }>();
  const others: ((sql: Pipeline) => unknown)[] = [];
  /** A table's new rows share a statement until some other write comes between them. */
  const gathered = new Map<TableName, unknown[]>();

  function later(write: (sql: Pipeline) => unknown) {
    gathered.clear();
    others.push(write);
  }

  function sendIntents(sql: Pipeline) {
    const inserts = [];
    const updates = [];
    for (const [id, { entries, progress, created }] of intents) {
      const { status = null, reasons, result = null, settlement = null, wouldBe = null } = progress;
      const { heldBy = null, deniedBy = null } = progress;
      const said = reasons ? JSON.stringify(reasons) : null;
      const row = [id, entries, status, said, result, settlement, heldBy, deniedBy];
      if (created) inserts.push([...row, realm, wouldBe, ...NEW_COLUMNS.map((column) => created[column])]);
      else updates.push(row);
    }
    sql.send(INSERT_INTENTS, inserts);
    sql.send(UPDATE_INTENTS, updates);
    forgetTotals(
      sql,
      updates.map(([id]) => id!),
    );
    intents.clear();
  }

  return {
    sendIntents,
    intent(id, index, progress, created) {
      const earlier = intents.get(id);
      if (!earlier) return void intents.set(id, { entries: String(index), progress, created });
      earlier.entries += `,${index}`;
      earlier.progress = mergeProgress(earlier.progress, progress);
    },
    insert(table, row) {
      if (gathered.get(table)?.push(row)) return;
      const rows = [row];
      gathered.set(table, rows);
      others.push((sql) => insertRows(sql, table, rows));
    },
    update: (table, keys, data) => later((sql) => updateRows(sql, table, keys, data)),
    later,
    async flush(sql) {
      sendIntents(sql);
      for (const write of others) await write(sql);
    },
  };
}
