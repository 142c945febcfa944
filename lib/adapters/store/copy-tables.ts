import { hash } from "node:crypto";
import { bulk } from "./bulk";
import type { Cell, Db, Store } from "./store";
import type { Table } from "./tables";

/** A database inside one of its transactions. */
export interface Side extends Pick<Store, "dialect"> {
  db: Db;
}

const quoted = (names: string[]) => names.map((name) => `"${name}"`).join();

/** A table's rows, a page at a time along its primary key. */
async function* rowsOf(
  { dialect, db }: Side,
  { name, columns, key, bulky }: Table,
): AsyncGenerator<Cell[][]> {
  const marks = key.map((_, position) => (dialect === "sqlite" ? "?" : `$${position + 1}`)).join();
  for (let after: Cell[] = []; ;) {
    const where = after.length > 0 ? `WHERE (${quoted(key)}) > (${marks})` : "";
    const page = await db.$queryRawUnsafe<Record<string, Cell>[]>(
      `SELECT ${quoted(columns)} FROM "${name}" ${where} ORDER BY ${quoted(key)} LIMIT ${bulky ? 4 : 1000}`,
      ...after,
    );
    if (page.length === 0) return;
    yield page.map((row) => columns.map((column) => row[column] as Cell));
    after = key.map((column) => page.at(-1)![column] as Cell);
  }
}

/** Replaces what the tables hold in one database with what they hold in another, of either dialect. */
export async function copyTables(from: Side, to: Side, tables: Table[]): Promise<void> {
  for (const table of tables) {
    await to.db.$executeRawUnsafe(`DELETE FROM "${table.name}"`);
    for await (const rows of rowsOf(from, table))
      await bulk(to, to.db).run(`INSERT INTO "${table.name}" (${quoted(table.columns)}) VALUES ?`, rows);
  }
}

const cellText = (cell: Cell) => (cell instanceof Uint8Array ? hash("sha256", cell) : cell?.toString());

/** A sum of the rows' digests, which does not depend on their order: the dialects sort text differently. */
async function fingerprint(side: Side, table: Table): Promise<bigint> {
  let sum = 0n;
  for await (const rows of rowsOf(side, table))
    for (const row of rows) sum += BigInt(`0x${hash("sha256", JSON.stringify(row.map(cellText)))}`);
  return sum;
}

/** The names of the tables that do not hold the same rows in both databases. */
export async function differingTables(first: Side, second: Side, tables: Table[]): Promise<string[]> {
  const names = [];
  for (const table of tables)
    if ((await fingerprint(first, table)) !== (await fingerprint(second, table))) names.push(table.name);
  return names;
}
