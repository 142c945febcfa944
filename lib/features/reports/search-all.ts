import { readAs, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { profileIn } from "../../formats/entries/profile-schemas";
import { describeAccount } from "../../kernel/catalogue/bank-account";
import { textSchema } from "../../kernel/catalogue/names";
import { foldText } from "../../kernel/catalogue/sealed-action";
import { isRefusal, parseWith, type Refusal } from "../../kernel/refusal";
import { ROLES } from "../../kernel/state";
import { newestRows, summaryOf, type IntentSummary } from "./intent-rows";
import { select } from "./selection";

const EACH = 5;

export interface Found {
  kind: "agent" | "payee" | "account" | "grant" | "plan" | "batch";
  id: string;
  title: string;
  detail?: string;
}

export interface SearchResults {
  found: Found[];
  intents: IntentSummary[];
}

/** By any part of a name, or of an account number. */
async function inRegister(
  { store, id: realm }: Gateway,
  kind: "payee" | "account",
  key: string,
): Promise<Found[]> {
  const matching = (where: object, take: number) =>
    store.db.profile.findMany({
      where: { realm, kind, current: true, ...where },
      select: { id: true, content: true, search: true },
      orderBy: { search: "asc" },
      take,
    });
  const named = await matching({ search: { contains: key } }, EACH);
  // The number can turn up elsewhere in a profile, as in its salt.
  const numbered =
    named.length < EACH && /\d{4}/.test(key) ? await matching({ content: { contains: key } }, 10 * EACH) : [];
  const found = [...named, ...numbered].flatMap(({ id, content, search }) => {
    const { name: title, account } = profileIn<"payee">(content);
    const detail = describeAccount(account);
    return search.includes(key) || foldText(detail).includes(key)
      ? [[id, { kind, id, title, detail }] as const]
      : [];
  });
  return [...new Map(found).values()].slice(0, EACH);
}

async function byShortId({ store: { db }, id: realm }: Gateway, prefix: string): Promise<Found[]> {
  if (!/^[0-9a-f]{4,32}$/.test(prefix)) return [];
  const query = {
    where: { realm, id: { gte: prefix, lte: prefix.padEnd(32, "f") } },
    select: { id: true },
    take: EACH,
  };
  const [plans, batches] = await Promise.all([db.plan.findMany(query), db.batch.findMany(query)]);
  return [
    ...plans.map(({ id }): Found => ({ kind: "plan", id, title: `Plan ${id.slice(0, 8)}` })),
    ...batches.map(({ id }): Found => ({ kind: "batch", id, title: `Batch ${id.slice(0, 8)}` })),
  ];
}

/** The first few things of each kind that fit what was typed, among those whose pages the caller may open. */
export async function searchAll(
  gateway: Gateway,
  caller: PersonCaller,
  input: unknown,
): Promise<SearchResults | Refusal> {
  const roles = await readAs(gateway, caller, ROLES, (_state, person) => person.roles);
  if (isRefusal(roles)) return roles;
  const text = parseWith(textSchema(200), input);
  if (isRefusal(text)) return text;
  const key = foldText(text);
  if (!key) return { found: [], intents: [] };
  const selection = await select(gateway, { q: text });
  if (isRefusal(selection)) return selection;
  const oversees = roles.some((role) => role !== "approver");
  const prefix = key.toLowerCase();
  const { agents, grants } = gateway.peek();
  const inMemory = () => [
    ...[...agents.values()]
      .filter(({ id, root, name }) => id === root && foldText(`${id} ${name}`).includes(key))
      .slice(0, EACH)
      .map(({ id, name }): Found => ({ kind: "agent", id, title: name })),
    ...[...grants.values()]
      .filter(({ id }) => prefix.length >= 4 && id.startsWith(prefix))
      .slice(0, EACH)
      .map(({ id, terms }): Found => ({ kind: "grant", id, title: terms.label })),
  ];
  const [rows, ...others] = await Promise.all([
    newestRows(selection, EACH),
    oversees ? inMemory() : [],
    inRegister(gateway, "payee", key),
    oversees ? inRegister(gateway, "account", key) : [],
    byShortId(gateway, prefix),
  ]);
  return { found: others.flat(), intents: await Promise.all(rows.map((row) => summaryOf(gateway, row))) };
}
