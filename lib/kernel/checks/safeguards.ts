import { needsPeople, type Obligation, type Reason } from "../approvals/obligation";
import { followsPaidFailure } from "../bank/paid-after-failure";
import { stillStands } from "../catalogue/amended-details";
import type { Context } from "../command";
import { allowancesOf, lackingRate, type Allowance } from "../grants/allowances";
import { exceededLimit } from "../grants/limits";
import { exceededAllowance } from "../grants/shares";
import { releaseWindowOf } from "../intents/dates";
import type { CheckedIntent } from "../intents/normal-form";
import type { IntentFindings } from "../intents/open-intent";
import { objectionTo } from "../oversight/objections";
import { isUnscreened } from "../payees/screening";
import { isApprovedByPlan } from "../plans/plan-approval";
import { checkOwed } from "../records/owed";
import { recordHolds } from "../refunds/record-checks";
import type { RealmState } from "../state";
import { existsIn, type Versioned } from "../versions/version";
import { askPolicy, askPolicyOfTotal, hold, type Assessment } from "./ask-policy";

interface Assessing {
  state: RealmState;
  intent: CheckedIntent;
  findings: IntentFindings;
  context: Context;
  allowances: Allowance[];
  /** What the checks before this one have asked for. */
  obligations: Obligation[];
}

/** `isLast` leaves the remaining checks until the intent is decided again. */
type Result =
  { grounds: Reason[] } | { obligations: Obligation[]; permits?: string[]; isLast?: true } | undefined;

interface Safeguard extends Versioned {
  name: string;
  run(assessing: Assessing): Result;
}

const deny = (reason: Reason | undefined) => reason && { grounds: [reason] };

/** A plan's question for a person is held for that reason alone: no limit lets a plan answer it. */
const isQuestion = ({ operation }: CheckedIntent) => operation.service === "review";

/** A check that holds an intent for one person, whatever the policy says. */
const holds =
  (find: (assessing: Assessing) => Reason[] | Reason | false | undefined) =>
  (assessing: Assessing): Result => {
    const found = !isQuestion(assessing.intent) && find(assessing);
    return found ? { obligations: [found].flat().map(hold) } : undefined;
  };

/** The second half of the list of checks: what denies an action that is within authority, or makes it wait. */
export const SAFEGUARDS: readonly Safeguard[] = [
  {
    name: "limits",
    run: ({ state, intent: { chain, charge, reservation }, allowances, context }) =>
      deny(
        exceededLimit(chain, "limits", charge, context.time, reservation !== undefined) ??
          exceededAllowance(state, "limits", allowances, reservation, context),
      ),
  },
  {
    name: "rate",
    since: 2,
    run({ intent, allowances }) {
      const lacking = lackingRate(allowances, "limits");
      // An approval may already answer the hold, so what has a token ends instead.
      return lacking && (intent.reservation ? deny(lacking) : { obligations: [hold(lacking)] });
    },
  },
  {
    name: "owed",
    run({ state, intent, context }) {
      // The rules may read the record's facts, so they are not asked without them.
      if (intent.proposal.facts?.lookUp?.down)
        return { obligations: [hold({ code: "checks_unavailable" })], isLast: true };
      const owed = checkOwed(state, intent, context.history);
      return deny(owed.denial) ?? (owed.hold && { obligations: [hold(owed.hold)] });
    },
  },
  {
    name: "registration",
    run: ({ intent }) =>
      intent.proposal.facts?.proposedPayee && {
        obligations: [{ kind: "payee", code: "payee_pending" }],
        isLast: true,
      },
  },
  {
    name: "confirmation",
    run: ({ intent }) => (isQuestion(intent) ? { obligations: [hold({ code: "confirmation" })] } : undefined),
  },
  { name: "beneficiary", run: holds(({ state, intent }) => recordHolds(state, intent)) },
  {
    name: "new account",
    since: 2,
    run({ state, intent }) {
      if (!intent.counterparty?.isUnvouched) return undefined;
      // As many people as it takes to put an account in the register.
      const stages = [{ groups: [state.settings.approverGroup], count: 2 }];
      return { obligations: [{ kind: "approval", code: "new_account", stages }] };
    },
  },
  {
    name: "unattended",
    run: holds(({ state, intent, findings, allowances, context }) => {
      const { chain, charge, reservation } = intent;
      const exceeded =
        exceededLimit(chain, "unattended", charge, context.time, reservation?.unattended) ??
        lackingRate(allowances, "unattended") ??
        exceededAllowance(state, "unattended", allowances, reservation, context);
      return exceeded && !isApprovedByPlan(state, intent, findings) && exceeded;
    }),
  },
  { name: "duplicate", run: holds(({ findings }) => findings.duplicate && { code: "duplicate" }) },
  {
    name: "paid after all",
    since: 2,
    run: holds(
      ({ state, intent }) => followsPaidFailure(state, intent.proposal) && { code: "paid_after_failure" },
    ),
  },
  { name: "resubmission", run: holds(({ findings }) => !!findings.repeats && { code: "resubmitted" }) },
  {
    name: "objection",
    since: 2,
    run: holds(({ state, intent, context }) => objectionTo(state, intent.proposal, context.time)),
  },
  { name: "vote", run: holds(({ intent }) => intent.provenance.needsVote && { code: "batch" }) },
  {
    name: "screening",
    run: holds(({ intent: { proposal, payee } }) => {
      const checks = proposal.facts?.payee;
      const isMissing = payee && (!stillStands(payee, checks?.details) || checks?.down);
      return [
        ...(checks?.screening === "hit" ? [{ code: "screening_hit" }] : []),
        ...(isMissing ? [{ code: "checks_unavailable" }] : []),
      ];
    }),
  },
  {
    name: "no screening",
    since: 2,
    run: holds(({ state, intent }) => isUnscreened(state, intent) && { code: "unscreened" }),
  },
  {
    name: "policy",
    run: ({ state, intent, findings, context }) => askPolicy(state, intent, findings, context),
  },
  {
    name: "total",
    since: 2,
    run({ state, intent, findings, context, obligations }) {
      // What goes unattended is bounded by the grant's windows, so only approved amounts add up across requests.
      const isAttended = needsPeople(obligations) || findings.planApproval !== undefined;
      const approvedMinor = isAttended ? BigInt(findings.approvedBefore ?? 0) : 0n;
      const totalMinor = intent.charge.minor + intent.provenance.groupMinor + approvedMinor;
      const known = [...obligations, ...intent.batchObligations];
      return askPolicyOfTotal(state, intent, findings, { totalMinor, known }, context);
    },
  },
  {
    name: "schedule",
    run({ state, intent, context }) {
      const at = releaseWindowOf(state, intent.proposal)?.opensAt ?? 0;
      return at > context.time ? { obligations: [{ kind: "date", code: "scheduled", at }] } : undefined;
    },
  },
];

/** Runs the safeguards in order. The first denial ends it; otherwise the intent waits for all that they ask. */
export function assess(
  state: RealmState,
  intent: CheckedIntent,
  findings: IntentFindings,
  context: Context,
): Assessment {
  const obligations: Obligation[] = [];
  const allowances = allowancesOf(state, intent.proposal);
  const assessing = { state, intent, findings, context, allowances, obligations };
  let permits: string[] = [];
  for (const safeguard of SAFEGUARDS) {
    const result = existsIn(state.rules, safeguard) ? safeguard.run(assessing) : undefined;
    if (!result) continue;
    if ("grounds" in result) return result;
    obligations.push(...result.obligations);
    permits = result.permits ?? permits;
    if (result.isLast) break;
  }
  return { obligations, permits };
}
