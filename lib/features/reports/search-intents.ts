import { z } from "zod";
import type { Intent, Prisma } from "../../../prisma/generated/sqlite/client";
import { readAs, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { typedMoney } from "../../formats/typed-money";
import { agentIdSchema } from "../../kernel/agents/request";
import type { Entry } from "../../kernel/all-commands";
import { idSchema, textSchema } from "../../kernel/catalogue/names";
import { releaseTimeOf } from "../../kernel/intents/delay";
import type { OpenIntent } from "../../kernel/intents/open-intent";
import { FINAL_STATUSES, OPEN_STATUSES } from "../../kernel/intents/status";
import { formatMoney, parseMoney } from "../../kernel/money/money";
import { isRefusal, parseWith, refuse, type Refusal } from "../../kernel/refusal";
import { entryRange, PAGE_ROWS, rangeSchema } from "../evidence/browse-log";
import { matchingText } from "../evidence/matching-text";
import { payeeName } from "../evidence/names";
import { searchEntries } from "../evidence/search-entries";
import { viewOfRow, type IntentView } from "../intents/intent-view";
import { ofAgent } from "../intents/list-intents";

const VIEWERS = ["admin", "approver", "auditor"] as const;

const querySchema = rangeSchema.extend({
  /** The start of an intent's id or reference, or part of a payee's name. */
  q: textSchema(200).optional(),
  status: z.enum([...OPEN_STATUSES, ...FINAL_STATUSES]).optional(),
  agent: agentIdSchema.optional(),
  payee: idSchema.optional(),
  grant: z.hex().max(64).optional(),
  /** Somebody who voted. */
  person: idSchema.optional(),
  min: textSchema(40).optional(),
  max: textSchema(40).optional(),
});

export interface IntentSummary extends IntentView {
  time: number;
  agent: string;
  grant: string;
  payee: { id: string; name: string } | undefined;
  reference: string | undefined;
  amount: string | undefined;
  risk: number | null;
  /** When it is to go, while it waits for a date. */
  due: number | undefined;
}

async function summaryOf(gateway: Gateway, row: Intent): Promise<IntentSummary> {
  const { agent, grant, payee, currency, amountMinor, risk } = row;
  const view = viewOfRow(row);
  return {
    ...view,
    reference: view.action.params.reference?.toString(),
    time: Number(row.time),
    agent,
    grant,
    payee: payee === null ? undefined : { id: payee, name: await payeeName(gateway, payee) },
    amount: currency === null ? undefined : formatMoney({ minor: amountMinor!, currency }),
    risk,
    due: dueOf(gateway.peek().intents.get(row.id)),
  };
}

/** A bound with no currency is read in each currency that the realm has an account in. */
function amountFilter(
  text: string | undefined,
  bound: "gte" | "lte",
  currencies: string[],
): Prisma.IntentWhereInput | Refusal {
  if (text === undefined) return {};
  const amounts = [...new Set(["", ...currencies].map((currency) => typedMoney(text, currency)))].map(
    (text) => parseMoney(text),
  );
  const readable = amounts.flatMap((amount) => (isRefusal(amount) ? [] : amount));
  if (readable.length === 0)
    return refuse("invalid", "invalid_amount", "Write an amount as 1,250.00 or 1,250.00 EUR");
  return { OR: readable.map(({ currency, minor }) => ({ currency, amountMinor: { [bound]: minor } })) };
}

async function findRows(
  gateway: Gateway,
  caller: PersonCaller,
  input: unknown,
  only: Prisma.IntentWhereInput = {},
): Promise<{ rows: Intent[]; next: number | undefined } | Refusal> {
  const realm = await readAs(gateway, caller, VIEWERS, ({ size, accounts }) => ({
    size,
    currencies: [...new Set([...accounts.values()].map(({ currency }) => currency))],
  }));
  if (isRefusal(realm)) return realm;
  const query = parseWith(querySchema, input);
  if (isRefusal(query)) return query;
  const [least, most] = [
    amountFilter(query.min, "gte", realm.currencies),
    amountFilter(query.max, "lte", realm.currencies),
  ];
  if (isRefusal(least)) return least;
  if (isRefusal(most)) return most;

  const { status, agent, payee, grant, person } = query;
  const { start, end } = await entryRange(gateway, realm.size, query);
  const votes = person
    ? await searchEntries(gateway, { start, end, type: "intent.voted", person }, PAGE_ROWS)
    : undefined;
  const within = votes
    ? { id: { in: votes.entries.flatMap(({ leaf }) => (JSON.parse(leaf) as Entry).intent ?? []) } }
    : { entry: { gte: start, lt: end } };
  // Grants have no index of their own, and their holder's serves.
  const holder = agent ?? gateway.peek().grants.get(grant ?? "")?.agent;
  const rows: Intent[] = [];
  for await (const text of query.q === undefined ? [{}] : matchingText(gateway, query.q, start, end)) {
    const found = await gateway.store.db.intent.findMany({
      // Of two ranges over one column, SQLite seeks by the first.
      where: {
        realm: gateway.id,
        ...ofAgent(holder, status),
        payee,
        grant,
        AND: [text, within, least, most, only],
      },
      orderBy: { entry: "desc" },
      take: PAGE_ROWS + 1,
    });
    if (rows.push(...found) > PAGE_ROWS) break;
  }
  const next = rows.length > PAGE_ROWS ? Number(rows[PAGE_ROWS - 1]!.entry) : votes?.next;
  return { rows: rows.slice(0, PAGE_ROWS), next };
}

/** Newest first; by person, in the order of their votes. */
export async function searchIntents(
  gateway: Gateway,
  caller: PersonCaller,
  input: unknown,
): Promise<{ intents: IntentSummary[]; next: number | undefined } | Refusal> {
  const page = await findRows(gateway, caller, input);
  if (isRefusal(page)) return page;
  return { intents: await Promise.all(page.rows.map((row) => summaryOf(gateway, row))), next: page.next };
}

/** The ids of the intents that a search finds and that have not ended, from all of its pages. */
export async function openIntentsMatching(
  gateway: Gateway,
  caller: PersonCaller,
  filter: object,
): Promise<string[] | Refusal> {
  const ids = new Set<string>();
  let cursor: number | undefined;
  do {
    const page = await findRows(
      gateway,
      caller,
      { ...filter, cursor },
      { status: { in: [...OPEN_STATUSES] } },
    );
    if (isRefusal(page)) return page;
    for (const { id } of page.rows) ids.add(id);
    cursor = page.next;
  } while (cursor !== undefined);
  return [...ids];
}

const dueOf = (open: OpenIntent | undefined) => (open && releaseTimeOf(open)) || undefined;
