import { noteApproved } from "../approvals/approved-amounts";
import { isWindowOf } from "../calendar/logged-window";
import { sealedParamsSchema } from "../catalogue/sealed-action";
import { checkAuthority, isReason } from "../checks/authority";
import { assess } from "../checks/safeguards";
import { defineCommand, type Context } from "../command";
import { compiled } from "../crypto/compiled";
import { rememberShares } from "../grants/shares";
import { intentKey } from "../history";
import { currentOperation, grantNamed, operationOf } from "../lookup";
import { MAX_MINOR } from "../money/money";
import { notObserved } from "../observing/changes";
import { countObserved, observationFor, observe, rememberObserved } from "../observing/observe";
import { withOwnKeys } from "../observing/own-history";
import { countDenial } from "../oversight/probation";
import { isApprovedByPlan } from "../plans/plan-approval";
import { checkLookUp } from "../records/look-up";
import { isRefusal, parseWith, refuse, type Refusal } from "../refusal";
import type { RealmState } from "../state";
import { freezeOn, pausedBy } from "../stops/freeze-on";
import { datingOf, isLongPast } from "./dates";
import { findingsOf } from "./findings";
import { applyRuling, countWaiting } from "./lifecycle";
import type { ProposedIntent } from "./normal-form";
import type { ObservedRuling, OpenIntent, Ruling } from "./open-intent";
import { proposalSchema, type Proposal } from "./proposal";
import { authorize, waitFor } from "./ruling";
import { arriving, checkSource, takeFromSource } from "./sources";
import { tallyKeysOf, tallyMove, tallyReads } from "./tallies";

export const KNOWN_INTENT = "known_intent";
const SEEN = {};

/** Keeps an enrolled agent from burying its approvers. */
export function checkRoom({ settings: { maxHeldPerAgent }, waiting }: RealmState, agent: string) {
  return (waiting.get(agent) ?? 0) < maxHeldPerAgent
    ? undefined
    : refuse("throttled", "too_many_held", `An agent has at most ${maxHeldPerAgent} intents waiting at once`);
}

export function checkAction(state: RealmState, { action }: Pick<Proposal, "action">): Refusal | undefined {
  const operation = currentOperation(state, action.operation);
  if (operation?.version !== action.version) {
    return refuse(
      "unavailable",
      "operation_changed",
      "The operation has just been redefined. Send the request again",
    );
  }
  if ((operation.definition.businessKey === undefined) !== (action.key === undefined)) {
    return refuse("invalid", "invalid_params", "The action's business key is missing or unexpected");
  }
  const isBeforeItsRules =
    state.rules < 2 && (action.numbers ?? action.otherKeys ?? action.folded) !== undefined;
  const { record, exposure } = operation.definition;
  if (isBeforeItsRules || !record !== !action.record || (action.numbers && !exposure))
    return refuse("invalid", "invalid_params", "The action's record or numbers are missing or unexpected");
  const params = parseWith(
    compiled(sealedParamsSchema(operation.definition)),
    action.params,
    "invalid_params",
  );
  if (isRefusal(params)) return params;
  const tooLarge = tallyKeysOf(state, { action }).minor > MAX_MINOR;
  return tooLarge
    ? refuse("invalid", "invalid_amount", "An action's whole value is at most 2^53 - 1 minor units")
    : undefined;
}

/** The facts that version 2 added must be there, or a check would pass for want of them. */
function checkFacts(state: RealmState, { action, facts }: Proposal): Refusal | undefined {
  const unfit = checkLookUp(operationOf(state, action), facts?.lookUp);
  if (unfit || state.rules < 2) return unfit;
  const day = datingOf(state, action)?.day;
  const lacksWindow =
    day !== undefined && !isLongPast(day) && !(facts?.window && isWindowOf(facts.window, day));
  return lacksWindow || (facts?.record && !facts.payee?.country)
    ? refuse(
        "invalid",
        "invalid_command",
        "The proposal lacks the instants of its day, or its beneficiary's country",
      )
    : undefined;
}

/** The whole list of checks, for a new intent or one that has waited for its payee. */
export function ruleOn(state: RealmState, intent: ProposedIntent, context: Context): Ruling | Refusal {
  const { time } = context;
  const { proposal, provenance } = intent;
  const policy = state.policy.version;
  const isOpen = state.intents.has(proposal.id);

  const checked = checkAuthority(state, intent, time);
  if (isReason(checked)) return { status: "denied", policy, grounds: [checked] };

  // A freeze denies what is new. A plan that is running, or a payment that waited for its payee, is paused.
  const frozen = freezeOn(state, checked);
  if (frozen)
    return provenance.isProved || isOpen ? pausedBy(frozen) : { status: "denied", policy, grounds: [frozen] };

  const findings = findingsOf(state, checked, context);
  const assessment = assess(state, checked, findings, context);
  if ("grounds" in assessment) return { status: "denied", policy, findings, grounds: assessment.grounds };
  if (assessment.obligations.every(({ kind }) => kind === "flag"))
    return authorize(state, checked, assessment, isApprovedByPlan(state, checked, findings), time, findings);

  const full = provenance.needsVote || isOpen ? undefined : checkRoom(state, checked.agent.id);
  return full ?? { findings, ...waitFor(state, proposal, assessment.obligations, time) };
}

function ruleOrObserve(state: RealmState, proposal: Proposal, context: Context) {
  const intent = arriving(state, proposal, context.time);
  const observation = observationFor(state, proposal);
  if (observation) return observe(state, observation, intent, context, ruleOn);
  return proposal.observeOnly ? notObserved : ruleOn(state, intent, context);
}

/** Decides a new intent. One that need not wait gets its token in the same entry. */
export const proposeIntent = defineCommand({
  schema: proposalSchema,
  type: "intent.decided",
  intent: ({ id }) => id,
  reads(state, proposal) {
    const current = currentOperation(state, proposal.action.operation)?.version === proposal.action.version;
    const keys = tallyReads(state, current ? proposal : undefined);
    const observation = observationFor(state, proposal);
    return [intentKey(proposal.id), ...(observation ? withOwnKeys(observation, keys) : keys)];
  },
  attachments: ({ source, action, facts }) => [
    source.kind === "envelope" ? source.envelope : undefined,
    action.digest,
    facts?.record?.details,
    facts?.lookUp?.details,
  ],
  decide(state, proposal, context): Ruling | ObservedRuling | Refusal {
    if (context.history.get(intentKey(proposal.id)))
      return refuse("conflict", KNOWN_INTENT, "This intent has already been decided");
    return (
      checkAction(state, proposal) ??
      checkSource(state, proposal, context) ??
      checkFacts(state, proposal) ??
      ruleOrObserve(state, proposal, context)
    );
  },
  remember(history, state, { command, outcome, time }) {
    history.set(intentKey(command.id), SEEN);
    if (outcome.status === "observed") return rememberObserved(history, state, command, outcome, time);
    tallyMove(history, state, command, { from: undefined, to: outcome.status, time });
    rememberShares(history, state, command, { outcome, time });
  },
  apply(state, { command, outcome, index, time }) {
    const { provenance } = arriving(state, command, time);
    takeFromSource(state, command, !("grounds" in outcome));
    if (outcome.status === "observed")
      return countObserved(state, { proposal: command, provenance, time }, outcome);
    if (outcome.status === "denied") return countDenial(state, { proposal: command, time }, outcome.grounds);
    const intent: OpenIntent = {
      proposal: command,
      provenance,
      index,
      time,
      grant: grantNamed(state, command.grant)!.id,
      findings: outcome.findings!,
      status: "held",
      ruledAt: index,
      changedAt: index,
      waitingSince: time,
      policy: outcome.policy,
      obligations: [],
      deadline: time,
      approvals: [],
      token: undefined,
      reservation: undefined,
    };
    state.intents.set(command.id, intent);
    countWaiting(state, intent, 1);
    applyRuling(state, intent, outcome, { index, time });
    if (intent.findings.planApproval) noteApproved(state, intent, time);
  },
});
