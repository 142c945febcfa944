import {
  approvalBy,
  checkRefuser,
  isReachable,
  quorumIn,
  stillCounts,
  type ApprovalRequest,
} from "../../kernel/approvals/approval-request";
import { waitsForScreening } from "../../kernel/payees/screening";
import { isRefusal } from "../../kernel/refusal";
import type { Person, RealmState } from "../../kernel/state";

/** Where a vote stands, as one person sees it. People are named by id. */
export function viewOfApprovalRequest(
  state: RealmState,
  approvalRequest: ApprovalRequest,
  person: Person,
  time: number,
) {
  const { counted, needed, open } = quorumIn(state, approvalRequest);
  const own = approvalBy(state, approvalRequest, person, time);
  const groupName = (id: string) => state.groups.get(id)?.name ?? id;
  return {
    needed,
    counted: counted.length,
    /** For each seat that can be filled now, the groups that can fill it. */
    open: open.map((groups) => groups.map(groupName)),
    approvals: approvalRequest.approvals.map((approval) => ({
      ...approval,
      lapsed: !stillCounts(state, approvalRequest, approval),
    })),
    reachable: isReachable(state, approvalRequest),
    /** No approval can release it. */
    unscreened: waitsForScreening(approvalRequest),
    chased: approvalRequest.chased,
    mayRefuse: !checkRefuser(state, approvalRequest, person, time),
    /** Why this person cannot approve, if that is so. */
    obstacle: isRefusal(own) ? own.message : undefined,
    ineligible: isRefusal(own) && own.code === "not_eligible",
    covering: isRefusal(own) ? undefined : own.approval.covering,
  };
}

export type ApprovalRequestView = ReturnType<typeof viewOfApprovalRequest>;
