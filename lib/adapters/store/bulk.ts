import { directRunIn, type Cell } from "./direct";
import type { Db, Store } from "./store";

const MAX_PARAMETERS = 30_000;

/**
 * Raw SQL on one connection. In a statement, `VALUES ?` stands for the rows, or for any part of them at a time.
 * Statements are taken in order, and those that are started together share a round trip.
 */
export interface Bulk {
  /** Writes without waiting. If the statement fails, so does its transaction. */
  send(statement: string, rows: Cell[][]): void;
  run(statement: string, rows: Cell[][]): Promise<unknown>;
  query<Row>(statement: string, rows: Cell[][]): Promise<Row[]>;
}

export function bulk({ dialect }: Pick<Store, "dialect">, db: Db): Bulk {
  const direct = directRunIn(db);

  async function throughPrisma(statement: string, rows: Cell[][]): Promise<unknown[]> {
    const step = Math.floor(MAX_PARAMETERS / (rows[0]?.length ?? 1));
    const found: unknown[][] = [];
    for (let start = 0; start < rows.length; start += step) {
      const part = rows.slice(start, start + step);
      let count = 0;
      const marks = part.map((row) => `(${row.map(() => (dialect === "sqlite" ? "?" : `$${++count}`))})`);
      const text = statement.replace("VALUES ?", () => `VALUES ${marks}`);
      found.push(await db.$queryRawUnsafe<unknown[]>(text, ...part.flat()));
    }
    return found.flat();
  }

  const query = async (statement: string, rows: Cell[][]) => (direct ?? throughPrisma)(statement, rows);

  return {
    send(statement, rows) {
      if (!direct) throw new Error("Only a writing transaction can write");
      void direct(statement, rows);
    },
    run: query,
    query: query as Bulk["query"],
  };
}
