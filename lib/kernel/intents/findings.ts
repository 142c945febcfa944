import { recentDenials } from "../agents/denials";
import { approvedBefore } from "../approvals/approved-amounts";
import { DAY_MS } from "../calendar/day";
import type { Context } from "../command";
import { capsOf, limitOf, meterKey } from "../grants/limits";
import { usageOf } from "../grants/meter";
import { inEuros } from "../money/in-euros";
import { dayMinorOf, medianMinorOf } from "../payees/payee-tally";
import { planApprovalOf } from "../plans/steps";
import { billFindingsOf, type Shares } from "../records/bills";
import { billsOf } from "../records/owed";
import { repeatsOf } from "../references/duplicates";
import { recordHolds } from "../refunds/record-checks";
import type { RealmState } from "../state";
import type { CheckedIntent } from "./normal-form";
import type { IntentFindings, OpenIntent } from "./open-intent";
import { ageDays, originsOf } from "./policy-request";
import { RECENT_DAYS, type RiskFacts } from "./risk-factors";
import { scoreRisk } from "./risk-score";
import { payeeTallyOf } from "./tallies";

/** The caps of the agent's own grant, and how full the fullest of its windows is. */
function pressureOf({ chain, charge }: CheckedIntent, time: number) {
  const grant = chain.at(-1)!;
  const [hard, unattended] = (["limits", "unattended"] as const).map((kind) => {
    const limit = limitOf(grant, kind, charge);
    return limit && capsOf(limit);
  });
  const meter = grant.meters.get(meterKey("limits", charge));
  let usedPercent = 0;
  for (const { seconds, count, totalMinor } of hard?.windows ?? []) {
    const used = usageOf(meter, time, seconds);
    if (count) usedPercent = Math.max(usedPercent, Math.floor((used.count * 100) / count));
    if (totalMinor) usedPercent = Math.max(usedPercent, Number((used.minor * 100n) / totalMinor));
  }
  return { capMinor: hard?.eachMinor, unattendedMinor: unattended?.eachMinor, usedPercent };
}

/** The bank vouches for the beneficiary of a refund or a repair. Money that it sends somewhere else scores as changed details of a new one. */
function beneficiaryFacts(state: RealmState, checked: CheckedIntent, foreign: boolean): RiskFacts["payee"] {
  const { facts } = checked.proposal;
  if (!facts?.record) return undefined;
  const holds = recordHolds(state, checked).map(({ code }) => code);
  const isNew = holds.includes("beneficiary_changed");
  return {
    payments: isNew ? 0 : 1,
    largestMinor: 0n,
    medianMinor: 0n,
    rejected: false,
    split: false,
    detailsChanged: isNew || holds.includes("payee_changed_since"),
    detailsAgeDays: 0,
    foreign,
    nameCheck: facts.payee?.nameCheck ?? "not_possible",
  };
}

function standingOfRecord(
  state: RealmState,
  checked: CheckedIntent,
  bills: Shares | undefined,
): RiskFacts["record"] {
  const { record, payee, exposure } = checked;
  if (bills?.shares.length) return bills.excessMinor > 0n ? "exceeded" : "covered";
  if (record) return record.doubtful || record.uploadedBy ? "doubtful" : "covered";
  if (checked.recordFacts) return checked.operation.record!.cap ? "covered" : undefined;
  return state.ledger && payee && exposure ? "missing" : undefined;
}

/** Scores a new proposal against history. */
export function findingsOf(
  state: RealmState,
  checked: CheckedIntent,
  { history, time }: Context,
): IntentFindings {
  const { proposal, agent, payee, counterparty, charge } = checked;
  const paid = payeeTallyOf(history, state, proposal, counterparty?.id);
  const medianMinor = medianMinorOf(paid);
  const { capMinor, unattendedMinor, usedPercent } = pressureOf(checked, time);
  const bills = billsOf(state, checked, history);
  const {
    isDuplicate: duplicate,
    twin,
    turnedDown,
    isOwn,
  } = repeatsOf(state, checked, bills, history, "live");
  const probation = proposal.model === undefined || !agent.models.includes(proposal.model);
  const { minor } = charge;
  const { homeCountries } = state.settings;

  const foreign = !!counterparty && homeCountries.length > 0 && !homeCountries.includes(counterparty.country);
  const approvedMinor = state.rules >= 2 ? approvedBefore(state, checked, time) : 0n;
  const payeeFacts = payee && {
    payments: paid.payments,
    largestMinor: BigInt(paid.largestMinor),
    medianMinor,
    rejected: time < (paid.rejectedAt ?? -Infinity) + RECENT_DAYS * DAY_MS,
    split:
      unattendedMinor !== undefined &&
      minor <= unattendedMinor &&
      minor + dayMinorOf(paid, time) > unattendedMinor,
    detailsChanged: payee.accountChanged,
    detailsAgeDays: ageDays(payee, time),
    foreign,
    nameCheck: proposal.facts?.payee?.nameCheck ?? "not_possible",
  };
  const outsideText = originsOf(proposal).includes("external");
  const facts = {
    minor,
    euroCents: checked.exposure ? inEuros(state.rates, checked.exposure) : 0n,
    capMinor,
    usedPercent,
    payee: payeeFacts ?? beneficiaryFacts(state, checked, foreign),
    record: standingOfRecord(state, checked, bills),
    duplicate,
    resubmitted: turnedDown !== undefined,
    denials: recentDenials(state, agent.id, time).reduce((sum, { count }) => sum + count, 0),
    outsideText,
    probation,
  };
  return {
    bills: bills && billFindingsOf(bills),
    duplicate: duplicate || undefined,
    payee: payee?.details,
    payments: counterparty && paid.payments,
    median: medianMinor > 0n ? String(medianMinor) : undefined,
    approvedBefore: approvedMinor > 0n ? String(approvedMinor) : undefined,
    planApproval: planApprovalOf(state, checked),
    probation: probation || undefined,
    repeats: turnedDown,
    repeatsOwn: isOwn || undefined,
    risk: scoreRisk(facts, state.policy.weights, state.rules),
    twin,
  };
}

/** What has changed for an intent by the time its wait ends: a twin may have been paid, or its bills. */
export function findingsAtRelease(
  state: RealmState,
  { findings, token }: OpenIntent,
  checked: CheckedIntent,
  { history }: Context,
): IntentFindings {
  const bills = billsOf(state, checked, history);
  const { isDuplicate, twin } = repeatsOf(state, checked, bills, history, "committed");
  const current = bills?.shares.length ? { ...findings, bills: billFindingsOf(bills) } : findings;
  if (token || !isDuplicate) return current;
  const named = state.rules >= 2 && !findings.twin && twin !== checked.proposal.id;
  return { ...current, duplicate: true, ...(named && { twin, repeatsOwn: undefined }) };
}
