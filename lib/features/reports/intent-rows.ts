import type { Intent } from "../../../prisma/generated/sqlite/client";
import type { Gateway } from "../../engine/gateway";
import type { Params } from "../../kernel/catalogue/param";
import { releaseTimeOf } from "../../kernel/intents/delay";
import { currentOperation } from "../../kernel/lookup";
import { formatMoney } from "../../kernel/money/money";
import { payeeName } from "../evidence/names";
import { fateOf, type Fate } from "../intents/fate";
import { rootOf } from "./cells";
import { query } from "./conditions";
import { unitOf } from "./groups";
import { walk, type Selection } from "./selection";
import { ROWS_FOR_A_PAGE, timeOfEntry } from "./totals";

/** An intent as a list shows it. */
export interface IntentSummary {
  id: string;
  entry: number;
  time: number;
  status: Fate;
  play: boolean;
  /** Its payee's name, or else what it does. */
  title: string;
  agent: string;
  reference: string | undefined;
  amount: string | undefined;
  risk: number | null;
  /** When it is to go, while it waits for that. */
  due: number | undefined;
  /** The day that it names for its execution. */
  executeOn: string | undefined;
}

export async function summaryOf(gateway: Gateway, row: Intent): Promise<IntentSummary> {
  const { id, payee, currency, amountMinor, risk } = row;
  const state = gateway.peek();
  const params = JSON.parse(row.params) as Params;
  const { title, schedule } = currentOperation(state, row.operation)!.definition;
  const open = state.intents.get(id);
  return {
    id,
    entry: Number(row.entry),
    time: Number(row.time),
    status: fateOf(row),
    play: row.money === "play" && currency !== null,
    title: payee === null ? title : await payeeName(gateway, payee),
    agent: state.agents.get(rootOf(row.agent))!.name,
    reference: params.reference?.toString(),
    amount: currency === null ? undefined : formatMoney({ minor: amountMinor!, currency }),
    risk,
    due: (open && releaseTimeOf(open)) || undefined,
    executeOn: schedule && params[schedule]?.toString(),
  };
}

async function rowsWithIds({ store }: Gateway, ids: string[]): Promise<Intent[]> {
  const rows = await store.db.intent.findMany({ where: { id: { in: ids } } });
  const byId = new Map(rows.map((row) => [row.id, row]));
  return ids.map((id) => byId.get(id)!);
}

export async function newestIds(selection: Selection, take = Infinity): Promise<string[]> {
  const ids: string[] = [];
  await walk(selection, take, async ({ where }) => {
    const limit = take === Infinity ? "" : `LIMIT ${take - ids.length}`;
    const found = await query<{ id: string }>(
      selection.gateway,
      (bind) => `SELECT "id" FROM "Intent" WHERE ${where(bind)} ORDER BY "entry" DESC ${limit}`,
    );
    for (const { id } of found) ids.push(id);
    return found.length;
  });
  return ids;
}

export const newestRows = async (selection: Selection, take: number) =>
  rowsWithIds(selection.gateway, await newestIds(selection, take));

export const SORTS = ["newest", "oldest", "largest", "smallest", "riskiest"] as const;
export type Sort = (typeof SORTS)[number];

/** An expression by which the first row is the least. Rows that have no value come last. */
function rankOf({ totals, gateway }: Selection, sort: Exclude<Sort, "newest">): string {
  if (sort === "oldest") return `"entry"`;
  if (sort === "riskiest") return `-COALESCE("risk", -1)`;
  const known = [...gateway.peek().accounts.values(), ...[...totals.values()].flat()];
  const units = [...new Set(known.flatMap(({ currency }) => currency ?? []))].map(
    (currency) => `WHEN '${currency}' THEN ${Math.round(unitOf(currency) * 10_000)}`,
  );
  const figure = `CAST("amountMinor" AS DOUBLE PRECISION) * CASE "currency" WHEN '' THEN 0 ${units.join(" ")} ELSE 100 END`;
  return `COALESCE(${sort === "largest" ? "-" : ""}${figure}, 1e30)`;
}

/** One page in another order than the log's. In a very long list, only the intents since `cutAt` take part. */
export async function sortedRows(
  selection: Selection,
  sort: Exclude<Sort, "newest">,
  skip: number,
  take: number,
) {
  const { gateway } = selection;
  const rank = rankOf(selection, sort);
  const best: { id: string; rank: number }[] = [];
  const reached = await walk(selection, ROWS_FOR_A_PAGE, async ({ where }) => {
    const [found, [all]] = await Promise.all([
      query<{ id: string; rank: number }>(
        gateway,
        (bind) => `SELECT "id", ${rank} AS "rank" FROM "Intent" WHERE ${where(bind)}
          ORDER BY "rank", "entry" DESC LIMIT ${skip + take}`,
      ),
      query<{ count: bigint }>(
        gateway,
        (bind) => `SELECT COUNT(*) AS "count" FROM "Intent" WHERE ${where(bind)}`,
      ),
    ]);
    for (const row of found) best.push(row);
    return Number(all!.count);
  });
  const page = best.sort((left, right) => Number(left.rank) - Number(right.rank)).slice(skip, skip + take);
  const ids = page.map(({ id }) => id);
  return { rows: await rowsWithIds(gateway, ids), cutAt: await timeOfEntry(selection, reached) };
}
