import { stillStands } from "../catalogue/amended-details";
import { paramOfType, type Operation } from "../catalogue/operation";
import type { Proposal } from "../intents/proposal";
import { operationOf } from "../lookup";
import type { RecordFacts } from "../refunds/record-facts";
import type { Payee, RealmState } from "../state";

/** Whoever an action pays: a registered payee, or the beneficiary of a refund or a repair. */
export interface Counterparty extends Pick<
  Payee,
  "id" | "account" | "groups" | "country" | "blocked" | "accountSince" | "accountChanged" | "changedBy"
> {
  /** Nobody but the agent says that this account is the right one. */
  isUnvouched?: boolean;
}

export const payeeIdOf = (operation: Operation, { action }: Pick<Proposal, "action">) =>
  action.params[paramOfType(operation, "payee") ?? ""] as string | undefined;

/** The payee that a proposal names. One that waits for its payee has none until it is resumed. */
export function payeeOf(state: RealmState, proposal: Proposal): Payee | undefined {
  if (awaitsPayee(proposal)) return undefined;
  return state.payees.get(payeeIdOf(operationOf(state, proposal.action), proposal) ?? "");
}

/** Whether an action that was approved under `details` may still go to this payee. A new email ends only mail. */
export function reachesSamePayee(
  { connectors }: RealmState,
  { operation, payee }: { operation: Operation; payee: Payee | undefined },
  details: string | undefined,
): boolean {
  if (payee?.details === details) return true;
  return stillStands(payee, details) && connectors.get(operation.connector)?.type !== "smtp";
}

export const awaitsPayee = ({ facts, source }: Proposal) =>
  facts?.proposedPayee !== undefined && source.kind === "envelope";

/**
 * A beneficiary is known to the rules as the payee of the original payment, or else as a payee with the same
 * account. One that is neither has an empty id, no groups and no past.
 */
function asCounterparty(
  state: RealmState,
  proposal: Proposal,
  record: RecordFacts,
  time: number,
): Counterparty {
  const { creditor: account } = record;
  const holders = (state.payeesByAccount.get(account) ?? []).map((id) => state.payees.get(id)!);
  const original = state.payees.get(record.payee?.id ?? "");
  const known = original ?? holders[0];
  const isRegistered = known?.account === account;
  const givesAccount = (operationOf(state, proposal.action).bankRecord?.iban ?? "") in proposal.action.params;
  const isUnvouched = givesAccount && account !== record.payee?.account && account !== original?.account;
  return {
    id: known?.id ?? "",
    account,
    groups: known?.groups ?? [],
    country: proposal.facts?.payee?.country ?? "",
    blocked: [original, ...holders].some((payee) => payee?.blocked),
    accountSince: isRegistered && !isUnvouched ? known.accountSince : time,
    accountChanged: isUnvouched || (isRegistered && known.accountChanged),
    changedBy: holders.flatMap(({ changedBy }) => changedBy),
    isUnvouched,
  };
}

export function counterpartyOf(
  state: RealmState,
  proposal: Proposal,
  time: number,
): Counterparty | undefined {
  const record = proposal.facts?.record;
  return record && state.rules >= 2
    ? asCounterparty(state, proposal, record, time)
    : payeeOf(state, proposal);
}
