import type { Change } from "../../kernel/all-changes";
import { needsPeople, type Reason } from "../../kernel/approvals/obligation";
import { budgetMeterName } from "../../kernel/budgets/budget";
import { budgetAfter } from "../../kernel/budgets/changes";
import { exposureOf } from "../../kernel/catalogue/action";
import { allowancesOf, lackingRate } from "../../kernel/grants/allowances";
import { chainTo } from "../../kernel/grants/grant";
import { exceededLimit, LIMIT_KINDS, reserveOn, spendOn } from "../../kernel/grants/limits";
import { emptyMeter } from "../../kernel/grants/meter";
import { exceededAllowance, exchangeShares, exchangeStored, sharesOf } from "../../kernel/grants/shares";
import type { History } from "../../kernel/history";
import { policyRequestOf, type PayeeAsRuled } from "../../kernel/intents/policy-request";
import type { Proposal } from "../../kernel/intents/proposal";
import { grantNamed, operationOf } from "../../kernel/lookup";
import { counterpartyOf } from "../../kernel/payees/counterparty";
import type { CompiledPolicy, PolicyResult } from "../../kernel/policy/contract";
import type { RealmState } from "../../kernel/state";
import { groundsOf, obligationsOf, verdictOn, type PastIntent } from "./past-intents";

/** A realm in which nothing has been spent yet, and through which past intents go again in their order. */
export interface Replay {
  state: RealmState;
  /** The meters of keys. */
  history: History;
}

/** A copy of the realm with empty meters, after those of `changes` that bear on limits. */
export function startReplay(realm: RealmState, changes: Change[] = []): Replay {
  const state: RealmState = {
    ...realm,
    grants: new Map([...realm.grants].map(([id, grant]) => [id, { ...grant, meters: new Map() }])),
    budgets: new Map(realm.budgets),
    budgetMeters: new Map(),
  };
  for (const change of changes) {
    const renewed = change.kind === "grant.renew" && grantNamed(state, change.grant);
    if (renewed) renewed.terms = change.terms;
    if (change.kind === "budget.set") state.budgets.set(change.id, budgetAfter(undefined, change, 0));
    if (change.kind === "budget.remove") state.budgets.delete(change.id);
    if (change.kind === "rates.set") state.rates = { ...change, signedAt: state.time };
  }
  for (const budget of state.budgets.values())
    for (const kind of LIMIT_KINDS) state.budgetMeters.set(budgetMeterName(budget, kind), emptyMeter());
  return { state, history: new Map() };
}

/** The reasons that a replay works out afresh, besides those of rules. */
const REPLAYED = new Set([
  "limit_exceeded",
  "currency_not_granted",
  "unattended_limit",
  "budget_needs_rate",
  "no_rate",
  "no_permit",
  "policy_error",
  "panel_unavailable",
  "total_held",
]);

const isReplayed = ({ rule, code }: Reason) => rule !== undefined || REPLAYED.has(code);

/** False for what was refused for a reason that no rule or limit changes, such as a payee outside the grant. */
export const isReplayable = (past: PastIntent) =>
  past.outcome.findings !== undefined && groundsOf(past).every(isReplayed);

/** A denial ended the checks early, so for one the findings have to tell. */
function isHeldByCheck(past: PastIntent): boolean {
  const { duplicate, repeats } = past.outcome.findings!;
  const holds = obligationsOf(past).filter((due) => !isReplayed(due));
  return needsPeople(holds) || !!duplicate || !!repeats || past.command.source.kind === "batch";
}

const nameOf = ({ budget }: Reason, kind: string) => (budget ? `the budget ${budget}` : `${kind} limit`);

type Intent = ReturnType<typeof intentOf>;

function limitsOn({ state, history }: Replay, { proposal, chain, charge }: Intent, time: number) {
  const allowances = allowancesOf(state, proposal);
  const [hard, unattended] = LIMIT_KINDS.map(
    (kind) =>
      exceededLimit(chain, kind, charge, time) ??
      exceededAllowance(state, kind, allowances, undefined, { history, time }),
  );
  return {
    hard,
    unattended: unattended ?? lackingRate(allowances, "limits") ?? lackingRate(allowances, "unattended"),
  };
}

function spend({ state, history }: Replay, intent: Intent, unattended: boolean, time: number): void {
  const reservation = { ...intent.charge, unattended };
  reserveOn(intent.chain, reservation);
  spendOn(intent.chain, reservation, time);
  const moved = { taken: sharesOf(state, intent.proposal, unattended), spentAt: time };
  exchangeShares(state, moved);
  exchangeStored(history, state, moved, time);
}

/** An answer of the rules, with what limits and other checks add to it. */
export interface Replayed {
  result: PolicyResult;
  /** What holds it besides rules. */
  alsoHeldBy: string[];
  path: "unattended" | "held" | "denied";
}

/** What is held goes on to be paid, unless people were asked at the time and did not approve. */
function wouldBePaid(past: PastIntent, path: Replayed["path"]): boolean {
  if (past.status === "failed") return false;
  return path === "unattended" || !needsPeople(obligationsOf(past)) || verdictOn(past) === "approved";
}

/** Agents, grants and versions of operations are never removed, so today's serve. */
function intentOf(state: RealmState, proposal: Proposal) {
  const operation = operationOf(state, proposal.action);
  const exposure = exposureOf(operation, proposal.action.params);
  const leaf = grantNamed(state, proposal.grant);
  return {
    proposal,
    agent: state.agents.get(state.agents.get(proposal.agent)!.root)!,
    chain: leaf ? chainTo(state.grants, leaf) : [],
    operation,
    exposure,
    charge: { operation: operation.name, currency: exposure?.currency, minor: exposure?.minor ?? 0n },
  };
}

/** Decides a replayable intent, and counts it against the replay's limits if it would have been paid. */
export function replayIntent(
  replay: Replay,
  rules: CompiledPolicy,
  past: PastIntent,
  payee: PayeeAsRuled | undefined,
): Replayed {
  const { command: proposal, outcome, time } = past;
  const findings = outcome.findings!;
  const intent = intentOf(replay.state, proposal);
  // An observed agent spent nothing, and its own report says what limits would do to it.
  const isMetered = outcome.status !== "observed";
  const { hard, unattended } = isMetered ? limitsOn(replay, intent, time) : {};
  const counterparty = proposal.facts?.record ? counterpartyOf(replay.state, proposal, time) : payee;
  const result: PolicyResult = hard
    ? { effect: "deny", code: "forbidden", rules: [nameOf(hard, "a hard")] }
    : rules.evaluate(policyRequestOf({ ...intent, counterparty }, findings, time, replay.state));
  if (result.effect === "deny") return { result, alsoHeldBy: [], path: "denied" };

  const alsoHeldBy = [
    unattended && !findings.planApproval && nameOf(unattended, "an unattended"),
    result.lacksRate && "no rate for its currency",
    isHeldByCheck(past) && "another check",
  ].filter((name) => typeof name === "string");
  const isHeld = alsoHeldBy.length > 0 || result.obligations.some(({ kind }) => kind === "hold");
  const path = isHeld ? "held" : "unattended";
  if (isMetered && wouldBePaid(past, path)) spend(replay, intent, !isHeld && !findings.planApproval, time);
  return { result, alsoHeldBy, path };
}
