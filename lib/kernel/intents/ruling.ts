import { needsPeople, type Obligation } from "../approvals/obligation";
import { expiryOf } from "../grants/grant";
import { isEscalation } from "../oversight/panel";
import { assignPanels } from "../oversight/reviews";
import type { RealmState } from "../state";
import { executorOf } from "../tokens/executors";
import { MAX_TOKEN_SECONDS, type TokenClaims } from "../tokens/token";
import { releaseWindowOf } from "./dates";
import { dateDueOf, longestDelayMs } from "./delay";
import type { CheckedIntent } from "./normal-form";
import type { IntentFindings, OpenIntent, Ruling } from "./open-intent";
import type { Proposal } from "./proposal";

/** A dated intent's deadline is never later than its bank's cut-off on that day. */
export function deadlineOf(
  state: RealmState,
  proposal: Proposal,
  obligations: Obligation[],
  from: number,
): number {
  // With people to wait for, the last approval makes room for the delay.
  const delayMs = needsPeople(obligations) ? 0 : longestDelayMs(obligations);
  const usual = Math.max(from + delayMs, dateDueOf(obligations)) + state.settings.approvalSeconds * 1000;
  return Math.min(usual, releaseWindowOf(state, proposal)?.closesAt ?? usual);
}

/** Makes an intent wait for its obligations. Panels go first, so that approvers see their verdicts. */
export function waitFor(state: RealmState, proposal: Proposal, assessed: Obligation[], time: number): Ruling {
  // A second review must not wash out the first one's objection.
  const required = [...assessed, ...(state.intents.get(proposal.id)?.obligations.filter(isEscalation) ?? [])];
  const policy = state.policy.version;
  const reviewed = required.some(({ kind }) => kind === "review");
  const summons = reviewed ? assignPanels(state, required, proposal, time) : undefined;
  if (summons) {
    return {
      status: "in_review",
      policy,
      obligations: required,
      deadline: deadlineOf(state, proposal, required, summons.until),
      summons,
    };
  }
  // A review that nobody can give falls to a person, so it never passes by default.
  const obligations: Obligation[] = reviewed
    ? [...required, { kind: "approval", code: "panel_unavailable", stages: [] }]
    : required;
  const status = needsPeople(obligations) ? "held" : "scheduled";
  return { status, policy, obligations, deadline: deadlineOf(state, proposal, obligations, time) };
}

/** Mints the one token of an intent. It lasts at most a minute, and never outlives the chain. */
export function authorize(
  state: RealmState,
  { chain, operation }: CheckedIntent,
  { obligations, permits }: { obligations: Obligation[]; permits: string[] },
  approved: boolean,
  time: number,
  findings?: IntentFindings,
): Ruling {
  const exp = Math.floor(Math.min(time + MAX_TOKEN_SECONDS * 1000, expiryOf(chain)) / 1000);
  const policy = state.policy.version;
  if (exp * 1000 <= time) return { status: "denied", policy, findings, grounds: [{ code: "grant_expired" }] };
  return {
    approved: approved || undefined,
    findings,
    obligations: obligations.length > 0 ? obligations : undefined,
    permits,
    policy,
    status: "authorized",
    token: { executor: executorOf(state, operation), exp, kid: state.tokenKeys[0]!.kid },
  };
}

export function tokenClaimsOf(state: RealmState, { proposal, findings, token }: OpenIntent): TokenClaims {
  const { operation, digest } = proposal.action;
  const { executor, exp } = token!;
  return {
    iss: state.identity!.origin,
    aud: executor,
    jti: proposal.id,
    exp,
    operation,
    action: digest,
    payee: findings.payee,
  };
}
