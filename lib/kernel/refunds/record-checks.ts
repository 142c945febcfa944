import type { Reason } from "../approvals/obligation";
import { executionIn, inheritedFrom } from "../bank/executions";
import { moneyInFiles, moneyMovedBy } from "../bank/play-money";
import { canonical } from "../crypto/canonical";
import type { History } from "../history";
import type { CheckedIntent } from "../intents/normal-form";
import { money } from "../money/money";
import type { RealmState } from "../state";
import type { RecordFacts } from "./record-facts";
import { remainingMinorOf } from "./remaining";

function changesBeneficiary({ operation, proposal: { action } }: CheckedIntent): boolean {
  const { name = "", iban = "" } = operation.bankRecord ?? {};
  return name in action.params || iban in action.params;
}

/** Of a record from rules version 1 only so much is known, which is why it is also held. */
export const moneyOf = (
  state: RealmState,
  { money, ranOnSandbox }: Pick<RecordFacts, "money" | "ranOnSandbox">,
) => money ?? (ranOnSandbox ? "play" : moneyInFiles(state));

/** Why the bank record that an action names cannot bear it. It is asked again when a wait ends. */
export function recordFault(state: RealmState, checked: CheckedIntent, history: History): Reason | undefined {
  const { proposal, operation, charge } = checked;
  const record = proposal.facts?.record;
  if (!record) return undefined;
  const original = executionIn(history, record.id);
  const isRepair = operation.bankRecord?.state === "failed";
  const { payee, key, money: kind, numbers, cited, lineage = [] } = record;
  // The facts only repeat what the log already holds, so a table edited by hand cannot make up a record.
  const isAsLogged =
    original?.account === record.account &&
    original.amount === record.amount &&
    original.uploadedBy === record.uploadedBy &&
    canonical(inheritedFrom(original)) === canonical({ payee, key, money: kind, numbers, cited }) &&
    // Records further back than history knows of can only lower what remains.
    lineage.join(" ").endsWith(original.lineage ?? "") &&
    (!original.doubtful || record.doubtful) &&
    (original.creditor === record.creditor || changesBeneficiary(checked));
  const first = isAsLogged ? executionIn(history, lineage[0] ?? record.id) : undefined;
  if (first?.fate === "reversed") return { code: "record_reversed" };
  // An uploaded file may say that a payment failed whose outcome is still open.
  if (
    !isAsLogged ||
    !original.owed ||
    state.intents.has(record.id) ||
    isRepair === (original.fate === "received")
  )
    return { code: isRepair ? "record_not_failed" : "record_unknown" };
  if (state.rules >= 2 && moneyOf(state, record) !== moneyMovedBy(state, operation))
    return { code: "record_other_money" };
  if (record.payee && state.payees.get(record.payee.id)?.blocked) return { code: "payee_blocked" };
  if (proposal.facts!.payee?.screening === "hit") return { code: "beneficiary_screened" };
  if (!charge.currency) return undefined;
  // Once it has a token, its own amount is among what has been used.
  const neededMinor = checked.reservation ? 0n : charge.minor;
  return money(original.owed).currency === charge.currency &&
    neededMinor <= remainingMinorOf(history, record.account, [...lineage, record.id])
    ? undefined
    : { code: "record_exceeded" };
}

/** What makes a person look at an action on a bank record, whatever its size and the policy. */
export function recordHolds(state: RealmState, checked: CheckedIntent): Reason[] {
  const { facts } = checked.proposal;
  if (!facts?.record) return [];
  const { payee, uploadedBy, doubtful, money: kind } = facts.record;
  const holds = {
    beneficiary_changed: changesBeneficiary(checked),
    payee_changed_since: payee !== undefined && state.payees.get(payee.id)?.account !== payee.account,
    // Otherwise one person with a text editor could make up a payment and have it refunded.
    record_uploaded: uploadedBy !== undefined,
    record_doubtful: doubtful,
    record_before_upgrade: state.rules >= 2 && kind === undefined,
  };
  return Object.entries(holds).flatMap(([code, applies]) => (applies ? [{ code }] : []));
}
