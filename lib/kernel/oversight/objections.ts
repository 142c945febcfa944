import type { Reason } from "../approvals/obligation";
import { DAY_MS } from "../calendar/day";
import type { OpenIntent } from "../intents/open-intent";
import type { Proposal } from "../intents/proposal";
import { payeeOf } from "../payees/counterparty";
import type { RealmState } from "../state";
import { isEscalation } from "./panel";

// An agent could otherwise answer an objection by sending the payment again, until other reviewers pass it.

const OBJECTION_MS = 30 * DAY_MS;

/** It names no reference or amount, since the agent chooses those. */
function objectionKey(state: RealmState, proposal: Proposal): string {
  const about =
    proposal.facts?.record?.creditor ?? payeeOf(state, proposal)?.account ?? proposal.action.operation;
  return `${state.agents.get(proposal.agent)!.root} ${about}`;
}

export function noteObjection(state: RealmState, proposal: Proposal, time: number): void {
  const { objections } = state.oversight;
  const key = objectionKey(state, proposal);
  for (const [other, since] of objections)
    if (other === key || time >= since + OBJECTION_MS) objections.delete(other);
  objections.set(key, time);
}

export function objectionTo(state: RealmState, proposal: Proposal, time: number): Reason | undefined {
  const { objections } = state.oversight;
  const since = objections.size > 0 ? objections.get(objectionKey(state, proposal)) : undefined;
  return since !== undefined && time < since + OBJECTION_MS ? { code: "objected_before" } : undefined;
}

/** People who were told of the objection have approved in spite of it. */
export function clearObjection(state: RealmState, { approvals, obligations, proposal }: OpenIntent): void {
  // A plan was approved whole before its steps were taken, by somebody who was told nothing.
  if (approvals.length === 0) return;
  if (obligations.some((due) => isEscalation(due) || (due.code === "objected_before" && !due.rule)))
    state.oversight.objections.delete(objectionKey(state, proposal));
}
