import type { Bulk, Cell, Db, Store } from "./store";

export const MAX_PARAMETERS = 30_000;

/** The statement with a parameter for each cell of the rows. */
export function withMarks(dialect: Store["dialect"], statement: string, rows: Cell[][]): string {
  let count = 0;
  const marks = rows.map((row) => `(${row.map(() => (dialect === "sqlite" ? "?" : `$${++count}`))})`);
  return statement.replace("VALUES ?", () => `VALUES ${marks}`);
}

/** Plain SQL through a Prisma client, in its transaction if it has one. */
export function bulk({ dialect }: Pick<Store, "dialect">, db: Db): Bulk {
  async function query<Row>(statement: string, rows: Cell[][]): Promise<Row[]> {
    const step = Math.floor(MAX_PARAMETERS / (rows[0]?.length ?? 1));
    const found: Row[][] = [];
    for (let start = 0; start < rows.length; start += step) {
      const part = rows.slice(start, start + step);
      found.push(await db.$queryRawUnsafe<Row[]>(withMarks(dialect, statement, part), ...part.flat()));
    }
    return found.flat();
  }
  return { run: query, query };
}
