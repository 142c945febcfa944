import type { Reason } from "../approvals/obligation";
import { paramOfType } from "../catalogue/operation";
import { permissionFor } from "../grants/terms";
import type { History } from "../history";
import type { CheckedIntent, NormalForm } from "../intents/normal-form";
import { numbersOf } from "../intents/tallies";
import { formatMoney, money } from "../money/money";
import { recordFault } from "../refunds/record-checks";
import { lookedUpKey, usedMinorOf } from "../refunds/remaining";
import type { RealmState } from "../state";
import { sharesOf, type Shares } from "./bills";

/** What an intent would pay of the bills that it names. Undefined in a realm that has no ledger. */
export function billsOf({ ledger }: RealmState, { proposal, exposure }: NormalForm, history: History) {
  const numbers = ledger && numbersOf(proposal);
  return numbers && exposure && sharesOf(history, proposal.id, numbers, exposure);
}

function lookUpFault(
  { operation, proposal, recordFacts, charge, reservation }: CheckedIntent,
  history: History,
) {
  const cap = operation.record?.cap;
  if (!cap || !recordFacts) return undefined;
  const { currency, minor } = money(recordFacts[cap] as string);
  // Once it has a token, its own amount is among what has been used.
  const totalMinor =
    usedMinorOf(history, lookedUpKey(proposal.action.record!)) + (reservation ? 0n : charge.minor);
  return currency === charge.currency && totalMinor <= minor ? undefined : { code: "record_exceeded" };
}

function unnamedFault({ operation, proposal, chain, record }: CheckedIntent, bills: Shares | undefined) {
  const listsBills = (paramOfType(operation, "bills") ?? "") in proposal.action.params;
  if (listsBills && (!bills || bills.hasUnknown)) return { code: "record_unknown" };
  if (record || operation.record || bills?.shares.length) return undefined;
  const requiring = chain.find(({ terms }) => permissionFor(terms, operation.name)!.requireRecord);
  return requiring && { code: "record_required", grant: requiring.id };
}

/** By how much a payment exceeds its bills if the ledger has seen none of their unclear payments. */
const unclearExcessOf = ({ shares }: Shares) =>
  shares.reduce((sum, { minor, remaining, unclearMinor }) => {
    const certainMinor = remaining.minor > unclearMinor ? remaining.minor - unclearMinor : 0n;
    return minor > certainMinor ? sum + minor - certainMinor : sum;
  }, 0n);

/**
 * Holds an action against its record, of whatever kind: all actions on one total at most what it says. Too much
 * for a bill is held and not denied, since a person may know of a late fee.
 */
export function checkOwed(
  state: RealmState,
  intent: CheckedIntent,
  history: History,
): { denial?: Reason | undefined; hold?: Reason | undefined } {
  const bills = billsOf(state, intent, history);
  const denial =
    recordFault(state, intent, history) ?? lookUpFault(intent, history) ?? unnamedFault(intent, bills);
  if (denial || !bills?.shares.length) return { denial };
  // An approval answers this excess only. If another payment adds to it, people are asked again.
  const holdFor = (code: string, minor: bigint) =>
    minor > 0n ? { code, excess: formatMoney({ currency: intent.charge.currency!, minor }) } : undefined;
  return {
    hold: holdFor("record_exceeded", bills.excessMinor) ?? holdFor("record_unclear", unclearExcessOf(bills)),
  };
}
