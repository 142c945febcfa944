import type { Bulk, Cell, Db, Store } from "./store";

const MAX_PARAMETERS = 30_000;

/** Plain SQL through a Prisma client, in its transaction if it has one. */
export function bulk({ dialect }: Pick<Store, "dialect">, db: Db): Bulk {
  async function query<Row>(statement: string, rows: Cell[][]): Promise<Row[]> {
    const step = Math.floor(MAX_PARAMETERS / (rows[0]?.length ?? 1));
    const found: Row[][] = [];
    for (let start = 0; start < rows.length; start += step) {
      const part = rows.slice(start, start + step);
      let count = 0;
      const marks = part.map((row) => `(${row.map(() => (dialect === "sqlite" ? "?" : `$${++count}`))})`);
      const text = statement.replace("VALUES ?", () => `VALUES ${marks}`);
      found.push(await db.$queryRawUnsafe<Row[]>(text, ...part.flat()));
    }
    return found.flat();
  }
  return { run: query, query };
}
