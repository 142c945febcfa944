import { bulk } from "../../adapters/store/bulk";
import type { Gateway } from "../../engine/gateway";
import { takingTurns } from "../../engine/in-turns";
import { foldText } from "../../kernel/catalogue/sealed-action";

const NAMES_A_QUERY = 500;

// With a condition on the kind, SQLite may choose an index that reads the whole register for each name.
const SELECT = `SELECT "id", "kind", "current", "folded" FROM (VALUES ?) AS wanted CROSS JOIN "Profile"
  WHERE "realm" = column1 AND "folded" = column2`;

type Row = Record<"id" | "kind" | "folded", string> & { current: unknown };

/** Gives the ids of the payees that now have one of these names, but for case, accents and punctuation. */
export async function payeesByName({ store, id: realm }: Gateway, names: string[]) {
  const ids = new Map(names.map((name) => [foldText(name), [] as string[]]));
  const wanted = [...ids.keys()].filter(Boolean).map((folded) => [realm, folded]);
  const giveWay = takingTurns();
  while (wanted.length > 0) {
    for (const row of await bulk(store, store.db).query<Row>(SELECT, wanted.splice(0, NAMES_A_QUERY)))
      if (row.kind === "payee" && row.current) ids.get(row.folded)!.push(row.id);
    await giveWay();
  }
  return (name: string) => ids.get(foldText(name))!;
}
