import type { Prisma } from "../../../prisma/generated/sqlite/client";

/** A Prisma client, in a transaction or not. Both dialects' clients have this shape. */
export type Db = Prisma.TransactionClient;

export const TRANSACTION_LIMITS = { maxWait: 60_000, timeout: 600_000 };

/** For the transactions that copy whole tables. In milliseconds, the longest that a timer can wait. */
export const UNHURRIED = { timeout: 2 ** 31 - 1 };

export interface Store {
  dialect: "sqlite" | "postgresql";
  /** For reading only. It sees nothing that has not been committed. */
  db: Db;
  /** Runs one durable transaction. Every write goes through here, and calls never nest. Only SQLite has a timeout. */
  write<T>(work: (tx: Transaction) => Promise<T>, options?: { timeout: number }): Promise<T>;
  /** Reads the database as it was at one moment, for as long as that takes, and holds up no writer. */
  snapshot<T>(look: (db: Db) => Promise<T>): Promise<T>;
  /** Rewrites the files, so that nothing deleted or replaced is left in them. Writers wait meanwhile. */
  compact(): Promise<void>;
  close(): Promise<void>;
}

interface Transaction {
  db: Db;
  /** Waits until no other transaction, in any process, holds the lock of this name. */
  lock(name: string): Promise<void>;
}
