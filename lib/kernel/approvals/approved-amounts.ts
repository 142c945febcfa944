import { DAY_MS } from "../calendar/day";
import { exposureOf } from "../catalogue/action";
import { delayMsOf } from "../intents/delay";
import { destinationOf } from "../intents/normal-form";
import type { OpenIntent } from "../intents/open-intent";
import { operationOf } from "../lookup";
import { clearObjection } from "../oversight/objections";
import type { RealmState } from "../state";

// Payments to one counterparty that people approve within a day need what one payment of their total would.

/** What people approved in the last day for where this intent's money goes, apart from itself and its own group. */
export function approvedBefore(
  state: RealmState,
  { proposal, provenance }: Pick<OpenIntent, "proposal" | "provenance">,
  time: number,
): bigint {
  if (state.approvedAmounts.size === 0) return 0n;
  let minor = 0n;
  for (const approved of state.approvedAmounts.get(destinationOf(state, proposal) ?? "") ?? []) {
    if (time < approved.time + DAY_MS && approved.group !== (provenance.group ?? proposal.id))
      minor += approved.minor;
  }
  return minor;
}

/** Notes an intent that has all of its approvals. Approving it again, after it was held again, moves it to the new time. */
export function noteApproved(state: RealmState, intent: OpenIntent, time: number): void {
  clearObjection(state, intent);
  addApproved(state, intent, time);
  // However late the last approval comes, the intent does not expire during its delay.
  const delayMs = delayMsOf(intent);
  if (delayMs)
    intent.deadline = Math.max(intent.deadline, time + delayMs + state.settings.approvalSeconds * 1000);
}

export function addApproved(
  state: RealmState,
  intent: Pick<OpenIntent, "proposal" | "provenance" | "findings" | "countedAt">,
  time: number,
): void {
  const { approvedAmounts } = state;
  const { proposal, provenance } = intent;
  const destination = destinationOf(state, proposal);
  if (destination === undefined) return;
  // Rules that are published while it waits must see the total that it was approved on top of.
  const earlierMinor = state.rules >= 2 ? approvedBefore(state, intent, time) : 0n;
  if (earlierMinor > BigInt(intent.findings.approvedBefore ?? 0))
    intent.findings = { ...intent.findings, approvedBefore: String(earlierMinor) };
  const group = provenance.group ?? proposal.id;
  const { minor } = exposureOf(operationOf(state, proposal.action), proposal.action.params)!;
  const amounts = (approvedAmounts.get(destination) ?? []).filter(
    (approved) => time < approved.time + DAY_MS,
  );
  const amountAt = (when: number) =>
    amounts.findLast((approved) => approved.group === group && approved.time === when);
  const earlier = intent.countedAt !== undefined && amountAt(intent.countedAt);
  if (earlier) earlier.minor -= minor;
  const present = amountAt(time);
  if (present) present.minor += minor;
  else amounts.push({ minor, time, group });
  intent.countedAt = time;
  approvedAmounts.delete(destination);
  approvedAmounts.set(destination, amounts);
  for (const [key, oldest] of approvedAmounts) {
    if (time < oldest.at(-1)!.time + DAY_MS) break;
    approvedAmounts.delete(key);
  }
}
