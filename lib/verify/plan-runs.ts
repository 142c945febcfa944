import { answerIn, planOfEntry } from "../formats/entries/plan-journal";
import { resumeRun, type Step, type StepAnswer } from "../formats/plans/run/run";
import { isEntry, type Entry } from "../kernel/all-commands";
import { attachedSalt, attachedText } from "../kernel/crypto/attachment";
import { canonical } from "../kernel/crypto/canonical";
import { readAction } from "../kernel/intents/envelope";
import { isFinal, type Status } from "../kernel/intents/status";
import { chainOf, grantNamed } from "../kernel/lookup";
import { admitWith, surfaceIn } from "../kernel/plans/admission";
import type { AdmittedPlan } from "../kernel/plans/language/admit";
import { TURNED_DOWN } from "../kernel/plans/language/attempt";
import type { LoweredPlan } from "../kernel/plans/language/form";
import { readForm } from "../kernel/plans/language/form-schema";
import { onDay, readInputs, type Inputs } from "../kernel/plans/language/inputs";
import { requestIn } from "../kernel/plans/request";
import { isRefusal, refuse, type Refusal } from "../kernel/refusal";
import type { Sealed } from "./sealed";

/** An open plan as the verifier runs it. */
interface PlanRun {
  admitted: AdmittedPlan;
  inputs: Inputs;
  journal: StepAnswer[];
  /** The intent of the step that is under way. */
  intent?: { payee: unknown; status?: Status | undefined; latest?: Status | undefined } | undefined;
}

export type PlanRuns = Map<string, PlanRun>;

/** A generator cannot be saved with the audit, so a resumed verification makes it again from the journal. */
const interpreters = new WeakMap<PlanRun, ReturnType<typeof resumeRun>>();

function interpreterOf(run: PlanRun) {
  if (!interpreters.has(run)) interpreters.set(run, resumeRun(run.admitted, run.inputs, run.journal));
  return interpreters.get(run)!;
}

const astray = (message: string) => refuse("invalid", "not_as_planned", message);
const notNext = astray("The plan, run again on its journal, does not come to this step");

function stepAt(run: PlanRun, site: string): Step | undefined {
  const { next } = interpreterOf(run);
  return !next.done && next.value.site === site ? next.value : undefined;
}

const asksPerson = ({ admitted }: PlanRun, { operation }: Step) =>
  admitted.provisions.get(operation)?.provision.operation.service === "review";

function begin(runs: PlanRuns, { state, entry, objects, attachments }: Sealed<Entry<"plan.submit">>): void {
  const { id, form, grant, inputs, request, today } = entry.command;
  const content = attachments?.[request.envelope];
  if (!("proof" in entry.outcome) || content === undefined) return;
  const surface = surfaceIn(state, chainOf(state, grantNamed(state, grant)!.id), true);
  const admitted = admitWith(
    readForm(objects?.[form as string]) as LoweredPlan,
    surface,
    inputs,
  ) as AdmittedPlan;
  runs.set(id, {
    admitted,
    inputs: onDay(readInputs(admitted.proof, requestIn(content).inputs) as Inputs, today),
    journal: [],
  });
}

function checkIntent(run: PlanRun, sealed: Sealed<Entry<"intent.propose">>): Refusal | undefined {
  const { source, action } = sealed.entry.command;
  const step = source.kind === "plan" ? stepAt(run, source.site) : undefined;
  if (step?.operation !== action.operation) return notNext;
  const { payee } = action.params;
  const params = asksPerson(run, step) ? { payee, reason: step.args.reason } : step.args;
  const content = sealed.attachments?.[action.digest];
  const due = readAction(
    sealed.sealer,
    sealed.state,
    { ...step, params },
    content ? attachedSalt(content) : "",
  );
  run.intent = { payee, status: sealed.entry.outcome.status, latest: sealed.entry.outcome.status };
  // Once the plain action has been erased, its tags are still there to compare.
  const isSame =
    !isRefusal(due) &&
    canonical(content ? due.sealed : { ...due.sealed, digest: action.digest }) === canonical(action);
  return isSame ? undefined : astray("The action's parameters are not those that the plan works out");
}

const carriesOn = ({ admitted }: PlanRun, { site, kind }: Step, failed: string) =>
  kind !== "undo" &&
  TURNED_DOWN.includes(failed) &&
  admitted.proof.crossings.some((call) => call.site === site && call.attempted);

/** An answer that ends a plan gives it nothing, so only what would let it go on is questioned. */
function checkAnswer(
  run: PlanRun,
  { command }: Entry<"plan.answer">,
  answer: StepAnswer,
): Refusal | undefined {
  const step = stepAt(run, command.site);
  if (!step) return notNext;
  const { status, latest, payee } = run.intent ?? {};
  if ("failed" in answer && carriesOn(run, step, answer.failed) && answer.failed !== latest)
    return astray(`The plan was told that an action was ${answer.failed}, and it was not`);
  if ("value" in answer && asksPerson(run, step)) {
    if (answer.value !== null && (status !== "executed" || answer.value !== payee))
      return astray("The plan was given a payee that no person confirmed");
  } else if ("value" in answer && status && isFinal(status) && status !== "executed") {
    return astray(`The plan went on after an intent that was ${status}`);
  }
  const interpreter = interpreterOf(run);
  interpreter.next = interpreter.run.next(answer);
  run.journal.push(answer);
  run.intent = undefined;
  return undefined;
}

function checkEnd(
  run: PlanRun,
  { entry: { command }, attachments, state }: Sealed<Entry<"plan.end">>,
): Refusal | undefined {
  if (command.status !== "completed" && command.outcome === undefined) return undefined;
  const { next } = interpreterOf(run);
  const content = attachments?.[command.outcome ?? ""];
  const isSame =
    next.done &&
    (next.value.status === command.status || (command.status === "cancelled" && state.rules >= 2)) &&
    (content === undefined || attachedText(content) === JSON.stringify(next.value));
  return isSame ? undefined : astray("The plan, run again on its journal, does not end this way");
}

function noteStatus(runs: PlanRuns, { state, entry }: Sealed): void {
  const source = state.intents.get(entry.intent ?? "")?.proposal.source;
  if (source?.kind !== "plan" || state.plans.get(source.plan)?.intent !== entry.intent) return;
  const intent = runs.get(source.plan)?.intent;
  if (!intent) return;
  intent.latest = (entry.outcome as { status?: Status }).status;
  // A plan goes on from an action that waits for its date, whatever becomes of that later.
  if (intent.status !== "scheduled") intent.status = intent.latest;
}

/**
 * Runs each admitted plan again on its logged answers. `decide` has held every step to the plan's reach and
 * bounds; this shows that it is also the very step, with the very values, that the agent's program takes.
 */
export function followPlans(runs: PlanRuns, sealed: Sealed): Refusal | undefined {
  const { entry } = sealed;
  if (isEntry(entry, "plan.submit")) return void begin(runs, { ...sealed, entry });
  if (runs.size === 0) return undefined;
  noteStatus(runs, sealed);
  const id = planOfEntry(entry) ?? "";
  const run = runs.get(id);
  if (!run) return undefined;
  if (isEntry(entry, "intent.propose")) return checkIntent(run, { ...sealed, entry });

  const answer = isEntry(entry, "plan.answer") && answerIn(entry, sealed.attachments);
  if (answer) return checkAnswer(run, entry, answer);
  // An answer that was erased ends what can be checked of a run.
  if (!isEntry(entry, "plan.vote") || entry.outcome.status === "rejected") runs.delete(id);
  return isEntry(entry, "plan.end") ? checkEnd(run, { ...sealed, entry }) : undefined;
}
