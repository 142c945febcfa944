import type { Reason } from "../approvals/obligation";
import { executionIn, inheritedFrom } from "../bank/executions";
import { canonical } from "../crypto/canonical";
import type { History } from "../history";
import type { CheckedIntent } from "../intents/standing";
import { talliesOf, tallyKeysOf } from "../intents/tallies";
import { money } from "../money/money";
import type { RealmState } from "../state";

function changesBeneficiary({ operation, proposal: { action } }: CheckedIntent): boolean {
  const { name = "", iban = "" } = operation.bankRecord ?? {};
  return name in action.params || iban in action.params;
}

/** Why the bank record that an action names cannot bear it. It is asked again when a wait ends. */
export function recordFault(state: RealmState, checked: CheckedIntent, history: History): Reason | undefined {
  const { proposal, operation, charge } = checked;
  const keys = tallyKeysOf(state, proposal);
  const record = proposal.facts?.record;
  if (!keys.record || !record) return undefined;
  const original = executionIn(history, record.id);
  const isRepair = operation.bankRecord?.state === "failed";
  // The facts only repeat what the log already holds, so a table edited by hand cannot make up a record.
  const isAsLogged =
    original?.account === record.account &&
    original.amount === record.amount &&
    original.uploadedBy === record.uploadedBy &&
    canonical(inheritedFrom(original)) === canonical({ payee: record.payee, key: record.key }) &&
    (original.creditor === record.creditor || changesBeneficiary(checked));
  if (isAsLogged && original.fate === "reversed") return { code: "record_reversed" };
  if (!isAsLogged || !original.owed || isRepair === (original.fate === "received"))
    return { code: isRepair ? "record_not_failed" : "record_unknown" };
  if (record.payee && state.payees.get(record.payee.id)?.blocked) return { code: "payee_blocked" };
  if (proposal.facts!.payee?.screening === "hit") return { code: "beneficiary_screened" };
  if (!charge.currency) return undefined;
  const { minor, currency } = money(original.owed);
  const usedMinor = BigInt(talliesOf(history, keys).record.usedMinor);
  return currency === charge.currency && usedMinor + charge.minor <= minor
    ? undefined
    : { code: "record_exceeded" };
}

/** What makes a person look at an action on a bank record, whatever its size and the policy. */
export function recordHolds(state: RealmState, checked: CheckedIntent): Reason[] {
  const { facts } = checked.proposal;
  if (!facts?.record) return [];
  const { payee, uploadedBy } = facts.record;
  const holds = {
    beneficiary_changed: changesBeneficiary(checked),
    payee_changed_since: payee !== undefined && state.payees.get(payee.id)?.account !== payee.account,
    // Otherwise one person with a text editor could make up a payment and have it refunded.
    record_uploaded: uploadedBy !== undefined,
  };
  return Object.entries(holds).flatMap(([code, applies]) => (applies ? [{ code }] : []));
}
