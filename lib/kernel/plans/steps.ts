import { exposureOf } from "../catalogue/action";
import type { Context } from "../command";
import { isSameCase } from "../intents/case-facts";
import type { CheckedIntent } from "../intents/normal-form";
import type { IntentFindings } from "../intents/open-intent";
import type { Proposal, Source } from "../intents/proposal";
import { operationOf } from "../lookup";
import { reachesSamePayee } from "../payees/counterparty";
import { refuse, type Refusal } from "../refusal";
import type { RealmState } from "../state";
import { boundOperation } from "./admission";
import type { OperationCall } from "./language/admit";
import { charge, UNUSED, type Usage } from "./language/bound";
import type { OpenPlan } from "./open-plan";
import { stepIntentId } from "./request";

type PlanSource = Extract<Source, { kind: "plan" }>;

export const outOfStep = refuse("conflict", "out_of_step", "The plan is not waiting for this step");
export const outsidePlan = refuse("forbidden", "outside_plan", "The step is outside what was admitted");

export const operationCallAt = (plan: OpenPlan, site: string) =>
  plan.proof.crossings.find((operationCall) => operationCall.site === site);

/** The running plan whose next step this is. */
export function planAt(state: RealmState, id: string, step: number): OpenPlan | undefined {
  const plan = state.plans.get(id);
  return plan?.status === "running" && plan.journal.length === step ? plan : undefined;
}

/**
 * An emission that waits only for its date has been accepted, so the plan need not wait with it. It does wait
 * for an effect, which could otherwise be undone before it was done.
 */
export function isAwaitingIntent(state: RealmState, { intent }: OpenPlan): boolean {
  const open = intent === undefined ? undefined : state.intents.get(intent);
  if (!open) return false;
  return open.status !== "scheduled" || operationOf(state, open.proposal.action).class !== "emit";
}

/** Calls are held to the count that admission proved, which may be below the header's. */
export function usageAfter(
  plan: OpenPlan,
  { operation }: OperationCall,
  price?: Parameters<typeof charge>[2],
  undo = false,
) {
  const done = plan.used[operation] ?? UNUSED;
  const bound = { ...plan.proof.bounds[operation], calls: undo ? done.calls : plan.proof.calls[operation]! };
  const key = undo ? `undo ${operation}` : operation;
  const usage = charge(bound, plan.used[key] ?? UNUSED, price);
  return usage && ({ [key]: usage } satisfies Record<string, Usage>);
}

function usageAfterIntent(
  state: RealmState,
  plan: OpenPlan,
  { action }: Proposal,
  { site, undo }: PlanSource,
) {
  return usageAfter(
    plan,
    operationCallAt(plan, site)!,
    exposureOf(operationOf(state, action), action.params),
    undo,
  );
}

/** Whether the action has the values that the card showed. Text is a tag here; the verifier's replay checks it. */
function hasShownValues(
  state: RealmState,
  plan: OpenPlan,
  operationCall: OperationCall,
  { action }: Proposal,
): boolean {
  const { params } = operationOf(state, action);
  return Object.entries(params).every(([name, { type }]) => {
    const argument = operationCall.args.find((candidate) => candidate.name === name);
    // A declassifier works out parameters of its own.
    if (!argument) return operationCall.class === "read" || !(name in action.params);
    const { known } = argument;
    if (!known || type === "text" || (type === "choice" && "input" in known)) return true;
    return action.params[name] === ("literal" in known ? known.literal : plan.submission.inputs[known.input]);
  });
}

/** An intent that comes from a plan has no signature of its own, so it must be the next step that the plan allows. */
export function checkStep(
  state: RealmState,
  proposal: Proposal,
  source: PlanSource,
  context: Context,
): Refusal | undefined {
  const plan = planAt(state, source.plan, source.step);
  if (!plan || plan.intent) return outOfStep;
  const operationCall = operationCallAt(plan, source.site);
  if (!operationCall) return outsidePlan;
  const { agent, grant, model } = plan.submission;
  const name = source.undo
    ? boundOperation(state, plan, operationCall.operation).inverse
    : operationCall.operation;
  const isAdmitted =
    proposal.id === stepIntentId(context, state, source.plan, source.step) &&
    proposal.agent === agent &&
    proposal.grant === grant &&
    proposal.model === model &&
    isSameCase(proposal.case, plan.submission.case) &&
    proposal.action.operation === name &&
    proposal.action.version === plan.bindings[name] &&
    source.origins.join() === operationCall.origins.join() &&
    (source.discloses ?? false) === operationCall.discloses &&
    (source.first ?? false) === (plan.intents === 0) &&
    hasShownValues(state, plan, operationCall, proposal) &&
    usageAfterIntent(state, plan, proposal, source) !== undefined;
  return isAdmitted ? undefined : outsidePlan;
}

export function beginStep(state: RealmState, proposal: Proposal, source: PlanSource): void {
  const plan = state.plans.get(source.plan)!;
  Object.assign(plan.used, usageAfterIntent(state, plan, proposal, source));
  plan.intent = proposal.id;
  plan.intents++;
}

/** Whether a card can name every payee, account and record of this crossing before the plan runs. */
export function isShown(state: RealmState, plan: OpenPlan, operationCall: OperationCall): boolean {
  const { params } = boundOperation(state, plan, operationCall.operation);
  const isHandle = (name: string) =>
    ["payee", "account", "record", "standingOrder"].includes(params[name]?.type ?? "");
  return (
    operationCall.class !== "read" && operationCall.args.every(({ name, known }) => known || !isHandle(name))
  );
}

/** The approval of the whole plan, where it covers this step: the card showed its payee as it still is. */
export function planApprovalOf(state: RealmState, intent: CheckedIntent): IntentFindings["planApproval"] {
  const {
    payee,
    proposal: { source },
  } = intent;
  if (source.kind !== "plan" || source.undo) return undefined;
  const plan = state.plans.get(source.plan)!;
  const isCovered =
    isShown(state, plan, operationCallAt(plan, source.site)!) &&
    (!payee || reachesSamePayee(state, intent, plan.payees[payee.id]));
  if (!isCovered || !plan.approval) return undefined;
  return state.rules >= 2 ? { ...plan.approval, exposure: plan.proof.exposure } : plan.approval;
}
