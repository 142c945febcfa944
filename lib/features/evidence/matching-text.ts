import type { Prisma } from "../../../prisma/generated/sqlite/client";
import { bulk } from "../../adapters/store/bulk";
import type { Gateway } from "../../engine/gateway";
import { searchKeyOf } from "../intents/projection";

const FEW = 500;
/** SQLite ignores the order of a subquery that has no limit. */
const ALL = Number.MAX_SAFE_INTEGER;
const RECENT_ENTRIES = 15_000;

/**
 * Filters for the intents whose id, reference or payee fits the text, each over older entries than the last.
 * A common match is met among the most recent. Next come the newest that the indexes know, and last all the rest.
 */
export async function* matchingText(
  { store, id: realm }: Gateway,
  text: string,
  start: number,
  end: number,
  recentEntries = RECENT_ENTRIES,
): AsyncGenerator<Prisma.IntentWhereInput> {
  const { db } = store;
  const key = searchKeyOf(text);
  if (!key) return;
  const named = await db.profile.findMany({
    where: { realm, kind: "payee", search: { contains: key } },
    select: { id: true },
    orderBy: { id: "asc" },
    take: FEW,
  });
  const payees = [...new Set(named.map(({ id }) => id))];
  const prefix = key.toLowerCase();
  const OR = [{ id: { startsWith: prefix } }, { reference: { startsWith: key } }, { payee: { in: payees } }];
  const recent = Math.max(start, end - recentEntries);
  yield { OR, entry: { gte: recent, lt: end } };

  // The sum keeps a planner from reading the whole log in order instead. References tend to rise with time, and
  // meeting the newest first spares the sort most of its work.
  const found = await Promise.all([
    db.$queryRaw<{ entry: bigint }[]>`SELECT "entry" FROM "Intent"
      WHERE "id" >= ${prefix} AND "id" < ${`${prefix}g`} AND "id" LIKE ${`${prefix}%`} AND "entry" + 0 < ${recent}
      AND "realm" || '' = ${realm} ORDER BY "entry" + 0 DESC LIMIT ${FEW}`,
    db.$queryRaw<{ entry: bigint }[]>`SELECT "entry" FROM (
        SELECT "entry" FROM "Intent"
        WHERE "realm" = ${realm} AND "reference" >= ${key} AND "reference" < ${`${key}\u{10FFFF}`}
        ORDER BY "reference" DESC LIMIT ${ALL}
      ) AS matching WHERE "entry" + 0 < ${recent} ORDER BY "entry" + 0 DESC LIMIT ${FEW}`,
    bulk(store, db).query<{ entry: bigint }>(
      `SELECT "entry" FROM (VALUES ?) AS wanted CROSS JOIN "Intent" WHERE "realm" = column1 AND "payee" = column2
       AND "entry" + 0 < CAST(column3 AS BIGINT) ORDER BY "entry" + 0 DESC LIMIT ${FEW}`,
      payees.map((payee) => [realm, payee, recent]),
    ),
  ]);
  const entries = [...new Set(found.flat().map(({ entry }) => Number(entry)))]
    .sort((left, right) => right - left)
    .slice(0, FEW);
  yield { entry: { in: entries } };
  if (entries.length === FEW) yield { OR, entry: { gte: start, lt: entries.at(-1)! } };
}
