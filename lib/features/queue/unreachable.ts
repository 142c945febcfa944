import { readAs, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { isReachable, type ApprovalRequest } from "../../kernel/approvals/approval-request";
import type { Obligation } from "../../kernel/approvals/obligation";
import { formatMoney } from "../../kernel/money/money";
import type { PolicyEngine } from "../../kernel/policy/engine";
import type { RealmState } from "../../kernel/state";
import { perWaiting, waitingBatches, waitingIntents, type Waiting } from "./waiting";

const reachable = perWaiting<boolean>();
const stuckAmong = perWaiting<Waiting[]>();

/** The holds that too few approvers could meet, at any amount. `unattended_limit` stands for those with no rule. */
export function unreachableHolds(policy: PolicyEngine, state: RealmState): string[] {
  const byRules = [...policy.inForce(state.policy).rules.values()].flatMap(({ id, obligations }) =>
    obligations.flatMap((due): Obligation[] =>
      due.kind === "hold" ? [{ kind: "approval", code: id, stages: due.stages }] : [],
    ),
  );
  const pollFor = (hold: Obligation): ApprovalRequest => ({
    obligations: [hold],
    approvals: [],
    chased: undefined,
    parties: [],
    totals: [],
  });
  const holds: Obligation[] = [...byRules, { kind: "approval", code: "unattended_limit", stages: [] }];
  return [...new Set(holds.filter((hold) => !isReachable(state, pollFor(hold))).map(({ code }) => code))];
}

/** What cannot be approved as things stand: holds of the policy in force, and intents or batches that wait. */
export function readUnreachable(gateway: Gateway, caller: PersonCaller) {
  return readAs(gateway, caller, ["admin", "auditor"], (state, _person, time) => {
    const isStuck = (waiting: Waiting) =>
      !reachable(waiting, () => isReachable(state, waiting.approvalRequest));
    const intents = waitingIntents(state, time);
    const stuck = [
      ...stuckAmong(intents, () => intents.filter(isStuck)),
      ...waitingBatches(state, time).filter(isStuck),
    ];
    return {
      holds: unreachableHolds(gateway.policy, state),
      stuck: stuck.length,
      examples: stuck.slice(0, 5).map(({ kind, id, approvalRequest }) => ({
        kind,
        id,
        amounts: approvalRequest.totals.map(formatMoney),
      })),
    };
  });
}
