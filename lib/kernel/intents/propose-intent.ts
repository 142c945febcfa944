import { checkLifetime } from "../agents/request";
import { checkLine, takeLine } from "../batches/lines";
import { sealedParamsSchema } from "../catalogue/sealed-action";
import { defineCommand, type Context } from "../command";
import { compiled } from "../crypto/compiled";
import { intentKey } from "../history";
import { currentOperation, grantNamed } from "../lookup";
import { MAX_MINOR } from "../money/money";
import { countDenial } from "../oversight/probation";
import { isApprovedByPlan } from "../plans/obligations";
import { beginStep, checkStep } from "../plans/steps";
import { isRefusal, parseWith, refuse, type Refusal } from "../refusal";
import type { RealmState } from "../state";
import { assess } from "./assess";
import { findingsOf } from "./findings";
import { applyRuling, countWaiting } from "./lifecycle";
import { proposalSchema, type OpenIntent, type Proposal, type Ruling } from "./open-intent";
import { authorize, waitFor } from "./ruling";
import { checkIntent, freezeOn, isReason, pausedBy } from "./standing";
import { tallyKeysOf, tallyMove, tallyReads } from "./tallies";

export const KNOWN_INTENT = "known_intent";
const SEEN = {};

/** The door has checked the signature; this checks that its key and its time still hold. */
export function checkSigner(
  state: RealmState,
  agent: string,
  source: { kid: string; iat: number; exp: number },
  time: number,
): Refusal | undefined {
  if (state.agents.get(agent)?.kid !== source.kid) {
    return refuse(
      "unauthenticated",
      "bad_signature",
      "The request is not signed by the enrolled key of its iss",
    );
  }
  return checkLifetime(source, time);
}

function checkSource(state: RealmState, proposal: Proposal, context: Context): Refusal | undefined {
  const { agent, source } = proposal;
  if (source.kind === "plan") return checkStep(state, proposal, source, context);
  if (source.kind === "batch") return checkLine(state, proposal, source, context);
  return checkSigner(state, agent, source, context.time);
}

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

export function ruleOn(state: RealmState, proposal: Proposal, context: Context): Ruling | Refusal {
  const { time } = context;
  const policy = state.policy.version;
  const checked = checkIntent(state, proposal, undefined, time);
  if (isReason(checked)) return { status: "denied", policy, grounds: [checked] };
  const frozen = freezeOn(state, checked);
  if (frozen) {
    // A freeze denies what is new. A plan that is running, or a payment that waited for its payee, is paused.
    const isUnderWay = proposal.source.kind === "plan" || state.intents.has(proposal.id);
    return isUnderWay ? pausedBy(frozen) : { status: "denied", policy, grounds: [frozen] };
  }

  const findings = findingsOf(state, checked, context);
  const assessment = assess(state, checked, findings, context);
  if ("grounds" in assessment) return { status: "denied", policy, findings, grounds: assessment.grounds };
  if (assessment.obligations.every(({ kind }) => kind === "flag")) {
    const approved = isApprovedByPlan(state, checked, findings);
    return authorize(state, checked, assessment, approved, time, findings);
  }
  const isCounted = proposal.source.kind === "batch" || state.intents.has(proposal.id);
  const full = isCounted ? undefined : checkRoom(state, checked.agent.id);
  return full ?? Object.assign(waitFor(state, proposal, assessment.obligations, time), { findings });
}

/** Decides a new intent. One that need not wait gets its token in the same entry. */
export const proposeIntent = defineCommand({
  schema: proposalSchema,
  type: "intent.decided",
  intent: ({ id }) => id,
  reads(state, proposal) {
    const current = currentOperation(state, proposal.action.operation)?.version === proposal.action.version;
    return [intentKey(proposal.id), ...tallyReads(state, current ? proposal : undefined)];
  },
  attachments: ({ source, action, facts }) => [
    source.kind === "envelope" ? source.envelope : undefined,
    action.digest,
    facts?.record?.details,
  ],
  decide(state, proposal, context): Ruling | Refusal {
    if (context.history.get(intentKey(proposal.id)))
      return refuse("conflict", KNOWN_INTENT, "This intent has already been decided");
    return (
      checkAction(state, proposal) ??
      checkSource(state, proposal, context) ??
      ruleOn(state, proposal, context)
    );
  },
  remember(history, state, { command, outcome, time }) {
    history.set(intentKey(command.id), SEEN);
    tallyMove(history, state, command, { from: undefined, to: outcome.status, time });
  },
  apply(state, { command, outcome, index, time }) {
    if (command.source.kind === "plan") beginStep(state, command, command.source);
    if (command.source.kind === "batch")
      takeLine(state, command.id, command.source, outcome.status !== "denied");
    if (outcome.status === "denied") return countDenial(state, { proposal: command, time }, outcome.grounds);
    const intent: OpenIntent = {
      proposal: command,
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
  },
});
