import { batchOf } from "../batches/lines";
import { askPolicyOfTotal } from "../checks/ask-policy";
import type { Context } from "../command";
import { groupBy } from "../group-by";
import { destinationOf, type CheckedIntent } from "../intents/normal-form";
import type { OpenIntent } from "../intents/open-intent";
import { isRefusal, refuse, type Refusal } from "../refusal";
import type { Person, RealmState } from "../state";
import { approvalBy, quorumIn, type ApprovalRequest } from "./approval-request";
import { approvedBefore } from "./approved-amounts";
import type { Obligation } from "./obligation";

/** The further holds that these intents need now, because of what was approved while they waited. */
function holdsOfTotals(
  state: RealmState,
  waiting: { intent: OpenIntent; checked: CheckedIntent }[],
  known: Obligation[],
  context: Context,
): Obligation[] | Refusal {
  const added: Obligation[] = [];
  if (state.rules < 2) return added;
  const placed = waiting.filter(({ intent }) => destinationOf(state, intent.proposal) !== undefined);
  for (const together of groupBy(placed, ({ intent }) => destinationOf(state, intent.proposal)!).values()) {
    const { intent, checked } = together.at(-1)!;
    const ownMinor = together.reduce((sum, line) => sum + line.checked.charge.minor, 0n);
    // A batch's lines are voted on together. Anything else comes on top of the earlier parts of its group.
    const earlierMinor = batchOf(state, intent.proposal) ? 0n : checked.provenance.groupMinor;
    const totalMinor = ownMinor + earlierMinor + approvedBefore(state, checked, context.time);
    const answer = askPolicyOfTotal(
      state,
      checked,
      intent.findings,
      { totalMinor, known: [...known, ...added] },
      context,
    );
    if ("grounds" in answer) {
      const message =
        "With what was approved for the same payee in the last day, this comes to more than the rules allow";
      return refuse("conflict", "total_forbidden", message);
    }
    added.push(...answer.obligations.filter(({ kind }) => kind === "approval" || kind === "delay"));
  }
  return added;
}

/** An approval of what was shown. It stays counted if the total to a payee now asks for more people. */
export function approveTotals(
  state: RealmState,
  shown: ApprovalRequest,
  waiting: { intent: OpenIntent; checked: CheckedIntent }[],
  person: Person,
  context: Context,
) {
  const added = approvalBy(state, shown, person, context.time);
  if (isRefusal(added)) return added;
  const raised = holdsOfTotals(state, waiting, shown.obligations, context);
  if (isRefusal(raised)) return raised;
  if (raised.length === 0) return { ...added, raised: undefined };
  const approvals = added.confirms ? shown.approvals : [...shown.approvals, added.approval];
  const quorum = quorumIn(state, { ...shown, obligations: [...shown.obligations, ...raised] }, approvals);
  return { ...added, quorum, raised };
}
