import { setImmediate } from "node:timers/promises";
import { z } from "zod";
import type { AgentCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { LINES_PER_ENTRY } from "../../kernel/bank/bank-file";
import { moneyMovedBy } from "../../kernel/bank/play-money";
import { countryOf } from "../../kernel/catalogue/bank-account";
import { textSchema } from "../../kernel/catalogue/names";
import { foldText } from "../../kernel/catalogue/sealed-action";
import { allowsPayee } from "../../kernel/grants/scope";
import { allows, permissionFor, type Permission, type Terms } from "../../kernel/grants/terms";
import { currentOperation, currentOperations } from "../../kernel/lookup";
import { formatMoney, money } from "../../kernel/money/money";
import { RECORD_STATES } from "../../kernel/refunds/bank-record";
import { moneyOf } from "../../kernel/refunds/record-checks";
import { recordReads, remainingMinorOf } from "../../kernel/refunds/remaining";
import type { Payee, RealmState } from "../../kernel/state";
import type { BankRecordView } from "../../sdk/bank-wire";
import { liveChains } from "../grants/authority";
import { pageLimitSchema, type Page } from "../intents/list-intents";
import { loadMemos } from "./executions";
import { findRecord } from "./records";

export const recordQuerySchema = z.object({
  state: z.enum(RECORD_STATES).describe("`received` payments can be refunded, and `failed` ones repaired"),
  q: textSchema(140).optional().describe("Part of a received payment's payer, reference or amount"),
  cursor: z.coerce.number().int().min(0).optional(),
  limit: pageLimitSchema,
});

type Query = z.infer<typeof recordQuerySchema>;

type FoundRecord = NonNullable<Awaited<ReturnType<typeof findRecord>>>;

const SCAN_ROWS = 200;

const namesPayees = ({ payees, payeeGroups }: Permission) =>
  payees !== undefined || payeeGroups !== undefined;

/**
 * A permission to repair need not name payees. Then those that the rest of the grant names are meant, and only a
 * grant that names none at all covers every payment from its accounts.
 */
function coversPayee(terms: Terms, permission: Permission, payee: Payee | undefined): boolean {
  const naming = namesPayees(permission) ? [permission] : terms.permissions.filter(namesPayees);
  return naming.length === 0 || naming.some((each) => payee && allowsPayee(each, payee));
}

function covers(
  state: RealmState,
  terms: Terms,
  operation: string,
  { execution, details, inherited }: FoundRecord,
): boolean {
  const permission = permissionFor(terms, operation);
  if (!permission || !allows(permission.accounts, execution.account)) return false;
  if (moneyMovedBy(state, currentOperation(state, operation)!.definition) !== moneyOf(state, inherited))
    return false;
  const { currency } = money(execution.amount);
  return (
    permission.limits.some((limit) => (limit.currency ?? currency) === currency) &&
    allows(permission.countries ?? "any", countryOf(details.counterparty.account)) &&
    (execution.payee === undefined || coversPayee(terms, permission, state.payees.get(execution.payee)))
  );
}

/** The accounts on whose records of this kind the agent may act, and which of those records its grants cover. */
const reachOf = (gateway: Gateway, agent: string, wanted: Query["state"]) =>
  gateway.read((state, time) => {
    const names = currentOperations(state).flatMap(({ name, bankRecord }) =>
      bankRecord?.state === wanted ? name : [],
    );
    const chains = liveChains(state, agent, time);
    const isGranted = (test: (terms: Terms, operation: string) => boolean) =>
      names.some((name) => chains.some((chain) => chain.every(({ terms }) => test(terms, name))));
    return {
      accounts: [...state.accounts.keys()].filter((account) =>
        isGranted((terms, name) => allows(permissionFor(terms, name)?.accounts, account)),
      ),
      isCovered: (record: FoundRecord) => isGranted((terms, name) => covers(state, terms, name, record)),
    };
  });

/** Ids with their place in the log, newest first. Fewer than `limit` means that there are no more. */
async function candidates(
  { store: { db }, id: realm }: Gateway,
  accounts: string[],
  { state, q = "", cursor, limit }: Query,
) {
  const page = { orderBy: { sequence: "desc" }, take: limit } as const;
  const sequence = { lt: cursor };
  if (state === "received") {
    const where = {
      realm,
      outcome: "credit",
      account: { in: accounts },
      search: { contains: foldText(q) },
      sequence,
    };
    return db.bankLine.findMany({ where, ...page, select: { id: true, sequence: true } });
  }
  const lines = await db.bankLine.findMany({
    where: { realm, outcome: { in: ["returned", "rejected"] }, sequence },
    ...page,
  });
  const refused = await db.intent.findMany({
    where: { realm, status: "failed", entry: { lt: cursor && Math.ceil(cursor / LINES_PER_ENTRY) } },
    orderBy: { entry: "desc" },
    take: limit,
  });
  return [
    ...lines.map((line) => ({ id: line.intent, sequence: line.sequence })),
    ...refused.map(({ id, entry }) => ({ id, sequence: entry * BigInt(LINES_PER_ENTRY) })),
  ]
    .sort((first, second) => Number(second.sequence - first.sequence))
    .slice(0, limit);
}

/** Undefined once nothing of it remains to be refunded or repaired. */
async function viewOf(
  gateway: Gateway,
  id: string,
  { execution, details, inherited: { lineage = [] } }: FoundRecord,
): Promise<BankRecordView | undefined> {
  const { account, amount, owed } = execution;
  if (!owed || gateway.peek().intents.has(id)) return undefined;
  const records = [...lineage, id];
  const minor = remainingMinorOf(await loadMemos(gateway, recordReads(account, records)), account, records);
  const { counterparty, day, reference, reason } = details;
  const remaining = formatMoney({ ...money(owed), minor });
  return minor > 0n
    ? { id, account, amount, remaining, name: counterparty.name, day, reference, reason }
    : undefined;
}

/** The payments that the caller could refund or repair. Pages are full, since gaps would count the others. */
export async function listRecords(
  gateway: Gateway,
  { agent }: AgentCaller,
  query: Query,
): Promise<Page<BankRecordView>> {
  const { accounts, isCovered } = await reachOf(gateway, agent, query.state);
  const items = new Map<string, BankRecordView>();
  let last: bigint | undefined;
  for (let { cursor } = query, more = accounts.length > 0; more;) {
    const rows = await candidates(gateway, accounts, { ...query, cursor, limit: SCAN_ROWS });
    for (const { id, sequence } of rows) {
      if (id === null || items.has(id)) continue;
      const record = await findRecord(gateway, id);
      const view = record && isCovered(record) && (await viewOf(gateway, id, record));
      if (!view) continue;
      if (items.size === query.limit) return { items: [...items.values()], next: String(last) };
      items.set(id, view);
      last = sequence;
    }
    more = rows.length === SCAN_ROWS;
    cursor = Number(rows.at(-1)?.sequence);
    // SQLite searches on this thread.
    await setImmediate();
  }
  return { items: [...items.values()], next: null };
}
