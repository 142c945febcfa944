import type { Gateway } from "../../engine/gateway";
import type { Entry } from "../../kernel/all-commands";
import { exposureOf } from "../../kernel/catalogue/action";
import { policyRequestOf, type PayeeAsRuled } from "../../kernel/intents/policy-request";
import { operationOf } from "../../kernel/lookup";
import { counterpartyOf } from "../../kernel/payees/counterparty";
import type { PolicyRequest } from "../../kernel/policy/contract";
import type { RealmState } from "../../kernel/state";

/** What the rules were asked about one past intent. */
export interface Asked {
  intent: string;
  time: number;
  request: PolicyRequest;
  heldAnyway: boolean;
}

/** Entry indexes from `since` up to but not including `before`. */
interface Stretch {
  since: number;
  before: number;
}

/** Undefined for an intent that its grant or a hard limit refused, since rules never saw it. */
function askedBy(
  state: RealmState,
  { command, outcome, time }: Entry<"intent.propose">,
  payee: PayeeAsRuled | undefined,
): Asked | undefined {
  if (!outcome.findings) return undefined;
  const byPolicy = ({ code, rule }: { code: string; rule?: string }) =>
    rule || code === "no_permit" || code === "policy_error";
  if ("grounds" in outcome && !outcome.grounds.some(byPolicy)) return undefined;
  const obligations = (!("grounds" in outcome) && outcome.obligations) || [];
  // Agents and versions of operations are never removed or changed, so today's serve.
  const agent = state.agents.get(state.agents.get(command.agent)!.root)!;
  const operation = operationOf(state, command.action);
  const exposure = exposureOf(operation, command.action.params);
  const counterparty = command.facts?.record ? counterpartyOf(state, command, time) : payee;
  return {
    intent: command.id,
    time,
    request: policyRequestOf(
      { proposal: command, agent, operation, exposure, counterparty },
      outcome.findings,
      time,
      state,
    ),
    heldAnyway: obligations.some(
      ({ kind, rule, code }) => kind === "approval" && !rule && code !== "panel_unavailable",
    ),
  };
}

/** The latest `limit` intents of a stretch, newest first, each with its payee as the register had it then. */
export async function pastRequests(gateway: Gateway, { since, before }: Stretch, limit: number) {
  const rows = await gateway.store.db.$queryRaw<{ leaf: string; payee: string | null }[]>`
    SELECT e."leaf", (
      SELECT v."facts" FROM "PayeeVersion" v
      WHERE v."realm" = i."realm" AND v."payee" = i."payee" AND v."entry" < i."entry"
      ORDER BY v."entry" DESC LIMIT 1
    ) AS "payee"
    FROM (
      SELECT "realm", "entry", "payee" FROM "Intent"
      WHERE "realm" = ${gateway.id} AND "entry" >= ${since} AND "entry" < ${before}
      ORDER BY "entry" DESC LIMIT ${limit}
    ) i CROSS JOIN "Entry" e
    WHERE e."realm" = i."realm" AND e."index" = i."entry"
    ORDER BY i."entry" DESC`;
  const state = gateway.peek();
  return rows.map(({ leaf, payee }) => {
    const entry = JSON.parse(leaf) as Entry<"intent.propose">;
    const then = payee === null ? undefined : (JSON.parse(payee) as PayeeAsRuled);
    return { index: entry.index, asked: askedBy(state, entry, then) };
  });
}

/** How many intents a stretch holds, counted no further than `limit`. */
export function countIntents(
  { store, id }: Gateway,
  { since, before }: Stretch,
  limit: number,
): Promise<number> {
  return store.db.intent.count({
    where: { realm: id, entry: { gte: since, lt: before } },
    orderBy: { entry: "desc" },
    take: limit,
  });
}
