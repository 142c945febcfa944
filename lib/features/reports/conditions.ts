import { BLOCK_ENTRIES, blockOf } from "../../adapters/store/blocks";
import type { Gateway } from "../../engine/gateway";
import { typedMoney } from "../../formats/typed-money";
import { parseMoney } from "../../kernel/money/money";
import { isRefusal, refuse, type Refusal } from "../../kernel/refusal";
import type { RealmState } from "../../kernel/state";
import { FATE_GROUPS, FATE_SQL, statusesOf, type Fate, type FateGroup } from "../intents/fate";
import { searchKeyOf } from "../intents/projection";
import { rootOf, type Cell } from "./cells";
import { NO_RULE } from "./figures";
import type { Filter } from "./filter";
import { blocksWithout } from "./summaries";

/** Makes a parameter of a value, and gives the mark that stands for it. */
export type Bind = (value: string) => string;

/** One thing that a filter asks of an intent. */
export interface Condition {
  /** Over the table of intents, for the entries from `start` up to `end`. */
  sql(bind: Bind, start: number, end: number): string;
  /** The same question of a stored total, if that can answer it. */
  ofCell?: ((cell: Cell) => boolean) | undefined;
  /** False for a block that is known to hold no match. */
  mayBeIn?: ((block: number) => boolean) | undefined;
}

const FEW_PAYEES = 200;

/** Plain SQL whose text is written with `bind`. The dialects give integers differently, so pass those to `Number`. */
export function query<Row>({ store }: Gateway, write: (bind: Bind) => string): Promise<Row[]> {
  const values: string[] = [];
  const text = write((value) => (values.push(value), store.dialect === "sqlite" ? "?" : `$${values.length}`));
  return store.db.$queryRawUnsafe<Row[]>(text, ...values);
}

export const equals = (column: string, value: string): Condition => ({
  sql: (bind) => `"${column}" = ${bind(value)}`,
});

export function ofFates(fates: readonly Fate[]): Condition {
  const statuses = [...new Set(fates.flatMap(statusesOf))];
  return {
    sql: () => `"status" IN ('${statuses.join("', '")}') AND ${FATE_SQL} IN ('${fates.join("', '")}')`,
    ofCell: ({ fate }) => fates.includes(fate),
  };
}

export function ofStatus(status: NonNullable<Filter["status"]>): Condition {
  if (status === "asked")
    return { sql: () => `"heldBy" IS NOT NULL`, ofCell: ({ heldBy }) => heldBy !== null };
  if (status === "paid" || status === "play") {
    const [executed, kind] = [ofFates(FATE_GROUPS.paid), status === "play" ? "play" : "real"];
    return {
      sql: (...range) => `${executed.sql(...range)} AND "currency" IS NOT NULL AND "money" = '${kind}'`,
      ofCell: (cell) => executed.ofCell!(cell) && cell.currency !== null && cell.money === kind,
    };
  }
  return ofFates(status in FATE_GROUPS ? FATE_GROUPS[status as FateGroup] : [status as Fate]);
}

export function ofAgent({ agents }: RealmState, id: string): Condition {
  if (rootOf(id) !== id) return equals("agent", id);
  const ofCell = ({ agent }: Cell) => agent === id;
  const hasSubAgents = [...agents.values()].some((agent) => agent.root === id && agent.id !== id);
  if (!hasSubAgents) return { ...equals("agent", id), ofCell };
  return { sql: (bind) => `substr("agent" || '.', 1, ${id.length + 1}) = ${bind(`${id}.`)}`, ofCell };
}

export function ofRule(code: string): Condition {
  if (code === NO_RULE) {
    return {
      sql: () => `"heldBy" IS NULL AND "deniedBy" IS NULL AND "status" <> 'observed'`,
      ofCell: ({ heldBy, deniedBy, fate }) => !heldBy && !deniedBy && fate !== "observed",
    };
  }
  const listed = JSON.stringify(code);
  // Unlike LIKE, this tells cases apart on both databases and has no wildcards.
  const holds = (column: string, bind: Bind) => `replace("${column}", ${bind(listed)}, '') <> "${column}"`;
  return {
    sql: (bind) => `(${holds("heldBy", bind)} OR ${holds("deniedBy", bind)})`,
    ofCell: ({ heldBy, deniedBy }) => `${heldBy}${deniedBy}`.includes(listed),
  };
}

/** A bound with no currency is read in each currency that the realm has an account in. */
export function ofAmount({ accounts }: RealmState, text: string, bound: ">=" | "<="): Condition | Refusal {
  const currencies = ["", ...[...accounts.values()].map(({ currency }) => currency)];
  const amounts = [...new Set(currencies.map((currency) => typedMoney(text, currency)))]
    .map((typed) => parseMoney(typed))
    .flatMap((amount) => (isRefusal(amount) ? [] : amount));
  if (amounts.length === 0)
    return refuse("invalid", "invalid_amount", "Write an amount as 1,250.00 or 1,250.00 EUR");
  return {
    sql: (bind) =>
      `(${amounts.map(({ currency, minor }) => `"amountMinor" ${bound} ${minor} AND "currency" = ${bind(currency)}`).join(" OR ")})`,
  };
}

export async function ofVoter(gateway: Gateway, person: string): Promise<Condition> {
  const voted = (table: string, size: string) =>
    query<{ entry: bigint; size: number }>(
      gateway,
      (bind) => `SELECT voted."entry", ${size} AS "size" FROM "Vote" CROSS JOIN "${table}" AS voted
        WHERE "Vote"."realm" = ${bind(gateway.id)} AND "person" = ${bind(person)} AND voted."id" = "subject"`,
    );
  const [intents, batches] = await Promise.all([voted("Intent", "0"), voted("Batch", '"size"')]);
  const entries = [
    ...intents.map(({ entry }) => Number(entry)),
    ...batches.flatMap(({ entry, size }) =>
      Array.from({ length: Number(size) }, (_line, position) => Number(entry) + 1 + position),
    ),
  ];
  const blocks = new Set(entries.map(blockOf));
  return {
    sql: (_bind, start, end) => `"entry" IN (${[-1, ...entries.filter((at) => at >= start && at < end)]})`,
    mayBeIn: (block) => blocks.has(block),
  };
}

export async function ofText(gateway: Gateway, text: string): Promise<Condition> {
  const key = searchKeyOf(text);
  if (!key) return { sql: () => "FALSE", mayBeIn: () => false };
  const named = (bind: Bind) => `SELECT "id" FROM "Profile"
    WHERE "realm" = ${bind(gateway.id)} AND "kind" = 'payee' AND "search" LIKE ${bind(`%${key}%`)}`;
  const [payees, without] = await Promise.all([
    query<{ id: string }>(gateway, (bind) => `${named(bind)} LIMIT ${FEW_PAYEES + 1}`),
    blocksWithout(gateway, key),
  ]);
  const areFew = payees.length <= FEW_PAYEES;
  const ofPayee = (bind: Bind) => `"payee" IN (${areFew ? payees.map(({ id }) => bind(id)) : named(bind)})`;
  const prefix = key.toLowerCase();
  const ofId = (bind: Bind) => `"id" BETWEEN ${bind(prefix)} AND ${bind(prefix.padEnd(32, "f"))}`;
  const isId = /^[0-9a-f]{4,32}$/.test(prefix);

  const blocksWhere = (where: (bind: Bind) => string) =>
    query<{ block: bigint }>(
      gateway,
      (bind) => `SELECT DISTINCT "entry" / ${BLOCK_ENTRIES} AS "block" FROM "Intent" WHERE ${where(bind)}`,
    );
  const others = [
    ...(isId ? await blocksWhere(ofId) : []),
    ...(areFew && payees.length > 0
      ? await blocksWhere((bind) => `"realm" = ${bind(gateway.id)} AND ${ofPayee(bind)}`)
      : []),
  ];
  for (const { block } of others) without.delete(Number(block));
  const ways = [
    (bind: Bind) => `"reference" LIKE ${bind(`%${key}%`)}`,
    ...(isId ? [ofId] : []),
    ...(payees.length > 0 ? [ofPayee] : []),
  ];
  return {
    sql: (bind) => `(${ways.map((way) => way(bind)).join(" OR ")})`,
    mayBeIn: (block) => !areFew || !without.has(block),
  };
}
