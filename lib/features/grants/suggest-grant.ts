import { readAs, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { isPlanRead } from "../../kernel/catalogue/operation";
import type { Params } from "../../kernel/catalogue/param";
import { canonical } from "../../kernel/crypto/canonical";
import { OPEN_STATUSES } from "../../kernel/intents/status";
import { currentOperation, currentOperations } from "../../kernel/lookup";
import { isRefusal, type ExplainedReason } from "../../kernel/refusal";
import type { RealmState } from "../../kernel/state";
import { familyOf } from "./bounds";
import { OVERSEERS } from "./names";
import { noSuchGrant } from "./read-grant";
import { suggestTerms, type Use } from "./suggestion";

export const LOOK_BACK_DAYS = 90;
export const MAX_ROWS = 10_000;
const MAX_HOLDERS = 500;

type Row = Awaited<ReturnType<typeof intentsOf>>[number];

/** Open intents count too, since terms that left one out would cancel it. */
function intentsOf({ store, id }: Gateway, agents: string[]) {
  return store.db.intent.findMany({
    where: { realm: id, agent: { in: agents }, status: { in: ["executed", ...OPEN_STATUSES] } },
    orderBy: { entry: "desc" },
    take: MAX_ROWS,
  });
}

export function useOf(state: RealmState, row: Row): Use {
  const { params } = currentOperation(state, row.operation)!.definition;
  const values = Object.entries(JSON.parse(row.params) as Params);
  const accounts = values.flatMap(([name, value]) =>
    params[name]?.type === "account" ? [value as string] : [],
  );
  // An action on a bank record touches an account that it does not name, so none can be called unused.
  const namesRecord = Object.values(params).some(({ type }) => type === "record");
  return {
    time: Number(row.time),
    operation: row.operation,
    currency: row.currency ?? undefined,
    minor: row.amountMinor ?? 0n,
    unattended:
      row.status !== "held" &&
      !(JSON.parse(row.reasons) as ExplainedReason[]).some(({ code }) => code === "approved"),
    accounts: namesRecord ? [...state.accounts.keys()] : accounts,
    payee: state.payees.get(row.payee ?? ""),
  };
}

/** Tighter terms that fit what a grant and its descendants executed lately, if there are any. */
export async function suggestGrant(gateway: Gateway, caller: PersonCaller, id: string) {
  const family = await readAs(gateway, caller, OVERSEERS, (state) =>
    state.grants.has(id) ? new Map(familyOf(state, id).map((grant) => [grant.id, grant.agent])) : noSuchGrant,
  );
  if (isRefusal(family)) return family;
  const holders = [...new Set(family.values())];
  if (holders.length > MAX_HOLDERS) return undefined;
  const rows = await intentsOf(gateway, holders);

  return gateway.read((state, time) => {
    const since = time - LOOK_BACK_DAYS * 86_400_000;
    // Part of the period would understate the peaks, and the suggestion would stop ordinary work.
    if (rows.length === MAX_ROWS && rows.at(-1)!.time >= since) return undefined;
    const uses = rows
      .filter((row) => family.has(row.grant) && row.time >= since)
      .map((row) => useOf(state, row));
    const current = state.grants.get(id)!.terms;
    // A plan's reads leave no intent behind, and an inverse is needed only when something goes wrong.
    const kept = currentOperations(state).flatMap((operation) =>
      isPlanRead(operation) ? operation.name : (operation.inverse ?? []),
    );
    const terms = suggestTerms(current, uses, new Set(kept));
    return terms && canonical(terms) !== canonical(current) ? { terms, uses: uses.length } : undefined;
  });
}
