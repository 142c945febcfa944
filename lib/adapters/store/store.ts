import type { Prisma } from "../../../prisma/generated/sqlite/client";

/** A Prisma client, in a transaction or not. Both dialects' clients have this shape. */
export type Db = Prisma.TransactionClient;

export type Cell = string | number | bigint | boolean | Uint8Array | null;

export const TRANSACTION_LIMITS = { maxWait: 60_000, timeout: 600_000 };

/** For the transactions that copy whole tables. In milliseconds, the longest that a timer can wait. */
export const UNHURRIED = { timeout: 2 ** 31 - 1 };

/** Every write goes through `write` or `commit`. Each is one durable transaction, and calls never nest. */
export interface Store {
  dialect: "sqlite" | "postgresql";
  /** For reading only. It sees nothing that has not been committed. */
  db: Db;
  /** An ordinary transaction, through Prisma. With `UNHURRIED` it may take as long as it needs. */
  write<T>(work: (tx: Transaction) => Promise<T>, options?: typeof UNHURRIED): Promise<T>;
  /**
   * A transaction in plain SQL on a connection of our own, for the writes that every payment makes. Prisma copies
   * each parameter several times and waits for each statement, which costs more than the database's work.
   */
  commit<T>(work: (sql: Pipeline) => Promise<T>): Promise<T>;
  /** Reads the database as it was at one moment, for as long as that takes, and holds up no writer. */
  snapshot<T>(look: (db: Db) => Promise<T>): Promise<T>;
  /**
   * Rewrites the files, so that nothing deleted or replaced is left in them. Writers go on meanwhile. Resolves to
   * false if this role may not, and rejects while an open transaction keeps the old rows alive.
   */
  compact(signal?: AbortSignal): Promise<boolean>;
  close(): Promise<void>;
}

interface Locking {
  /** Waits until no other transaction, in any process, holds the lock of this name. */
  lock(name: string): Promise<void>;
}

interface Transaction extends Locking {
  db: Db;
}

/** Plain SQL. In a statement, `VALUES ?` stands for the rows, or for any part of them at a time. */
export interface Bulk {
  run(statement: string, rows: Cell[][]): Promise<unknown>;
  /** Reads, or locks. The dialects and drivers differ in how they give integers, so pass those to `Number`. */
  query<Row>(statement: string, rows: Cell[][]): Promise<Row[]>;
}

/** Statements are taken in order, and those that are started together share a round trip. */
export interface Pipeline extends Bulk, Locking {
  /** Writes without waiting. If the statement fails, so does its transaction. */
  send(statement: string, rows: Cell[][]): void;
}

/** A late statement would land in somebody else's transaction. */
export const alreadyEnded = () => new Error("The transaction has already ended");
