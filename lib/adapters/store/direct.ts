import type { Db } from "./store";

export type Cell = string | number | bigint | boolean | Uint8Array | null;

/**
 * A writing transaction's own connection. Prisma copies each parameter several times and sends one statement at
 * a time, which costs more than the database's work. `VALUES ?` in the statement stands for the rows. SQLite
 * answers at once, and PostgreSQL with a promise.
 */
export type DirectRun = (statement: string, rows: Cell[][]) => unknown[] | Promise<unknown[]>;

const runs = new WeakMap<Db, DirectRun>();

export const directRunIn = (db: Db) => runs.get(db);

/** Offers `run` for as long as `work` lasts. A late statement would land in somebody else's transaction. */
export async function withDirectRun<T>(db: Db, run: DirectRun, work: () => Promise<T>): Promise<T> {
  runs.set(db, (statement, rows) => {
    if (!runs.has(db)) throw new Error("The transaction has already ended");
    return rows.length === 0 ? [] : run(statement, rows);
  });
  try {
    return await work();
  } finally {
    runs.delete(db);
  }
}
