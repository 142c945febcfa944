import { checkRole, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { MAX_RESOLVED_AT_ONCE } from "../../kernel/intents/resolve-outcome";
import { currentOperation } from "../../kernel/lookup";
import { formatMoney } from "../../kernel/money/money";
import type { Refusal } from "../../kernel/refusal";
import { ROLES } from "../../kernel/state";
import { payeeName } from "../evidence/names";
import type { Page } from "../intents/list-intents";

/** Enough to find an action in the bank's own records. */
export interface OutcomeRow {
  intent: string;
  entry: number;
  time: number;
  agent: string;
  /** The payee, or else the operation. */
  title: string;
  reference: string | undefined;
  amount: string | undefined;
  /** An uploaded file says what became of it. */
  isClaimed: boolean;
}

type Filter = { id: { in: string[] } } | { status: "unknown"; entry: { lt: number | undefined } };

async function rowsWhere(gateway: Gateway, filter: Filter): Promise<OutcomeRow[]> {
  const found = await gateway.store.db.intent.findMany({
    where: { realm: gateway.id, ...filter },
    orderBy: { entry: "desc" },
    take: MAX_RESOLVED_AT_ONCE + 1,
  });
  const state = gateway.peek();
  return Promise.all(
    found.map(async ({ id, entry, time, agent, payee, operation, params, currency, amountMinor }) => ({
      intent: id,
      entry: Number(entry),
      time: Number(time),
      agent: state.agents.get(state.agents.get(agent)!.root)!.name,
      title: payee ? await payeeName(gateway, payee) : currentOperation(state, operation)!.definition.title,
      reference: (JSON.parse(params) as { reference?: string }).reference,
      amount: currency ? formatMoney({ minor: amountMinor!, currency }) : undefined,
      isClaimed: !!state.intents.get(id)?.claimed,
    })),
  );
}

/** A page holds as many as one change can resolve. */
export async function listUnknown(
  gateway: Gateway,
  caller: PersonCaller,
  cursor = "",
): Promise<Page<OutcomeRow> | Refusal> {
  const fault = await checkRole(gateway, caller, ROLES);
  if (fault) return fault;
  const entry = { lt: /^\d{1,15}$/.test(cursor) ? Number(cursor) : undefined };
  const rows = await rowsWhere(gateway, { status: "unknown", entry });
  const items = rows.slice(0, MAX_RESOLVED_AT_ONCE);
  return { items, next: rows.length > items.length ? String(items.at(-1)!.entry) : null };
}

/** The intents that a change resolves, whatever has become of them since. */
export async function listResolved(
  gateway: Gateway,
  caller: PersonCaller,
  intents: string[],
): Promise<OutcomeRow[] | Refusal> {
  return (await checkRole(gateway, caller, ROLES)) ?? rowsWhere(gateway, { id: { in: intents } });
}
