import { newSalt } from "../../adapters/keys/salt";
import { TOO_MANY_DENIALS } from "../../engine/denial-limit";
import type { Gateway } from "../../engine/gateway";
import type { StepProgress } from "../../engine/plans/runner";
import type { Step } from "../../formats/plans/run/run";
import { isPlanRead, type Operation } from "../../kernel/catalogue/operation";
import { attach, contentsOf } from "../../kernel/crypto/attachment";
import { readAction } from "../../kernel/intents/envelope";
import type { Proposal } from "../../kernel/intents/proposal";
import { isFinal } from "../../kernel/intents/status";
import { currentOperation } from "../../kernel/lookup";
import { boundOperation } from "../../kernel/plans/admission";
import { readFault } from "../../kernel/plans/answer-step";
import type { AdmittedPlan } from "../../kernel/plans/language/admit";
import type { ServiceName } from "../../kernel/plans/language/services";
import type { OpenPlan } from "../../kernel/plans/open-plan";
import { stepIntentId } from "../../kernel/plans/request";
import { operationCallAt, outOfStep } from "../../kernel/plans/steps";
import { isRefusal, refuse, type Refusal } from "../../kernel/refusal";
import { coveredFacts } from "../intents/covered-facts";
import { factsFor } from "../intents/facts";
import { PROVIDERS } from "./providers";
import type { Reading } from "./providers/provider";
import { readRows } from "./providers/rows";

/** Another process got there first, or the realm cannot take it just now. Waiting would not turn a denial round. */
const isPassing = ({ refused, code }: Refusal) =>
  code !== TOO_MANY_DENIALS && ["conflict", "throttled", "unavailable"].includes(refused);

async function proposeStep(
  gateway: Gateway,
  plan: OpenPlan,
  step: Step,
  params: unknown,
): Promise<StepProgress> {
  const sealer = await gateway.sealer();
  const state = gateway.peek();
  const { operation, site, index } = step;
  if (currentOperation(state, operation)!.version !== plan.bindings[operation])
    return { failed: "operation_changed" };
  const action = readAction(sealer, state, { operation, params }, newSalt());
  if (isRefusal(action)) return { failed: "invalid_argument" };
  const gathered = await factsFor(gateway, action.plain);
  if (isRefusal(gathered)) return gathered;

  const { id, agent, grant, model } = plan.submission;
  const { origins, discloses } = operationCallAt(plan, site)!;
  const proposal: Proposal = {
    kind: "intent.propose",
    id: stepIntentId(sealer, state, id, index),
    agent,
    grant,
    model,
    case: plan.submission.case,
    action: action.sealed,
    source: {
      kind: "plan",
      plan: id,
      step: index,
      site,
      origins,
      discloses: discloses || undefined,
      first: plan.intents === 0 || undefined,
      undo: step.kind === "undo" || undefined,
    },
  };
  const { facts, attachments } = coveredFacts(gateway.peek(), proposal, gathered, gateway.now());
  const committed = await gateway.submit({
    command: { ...proposal, facts },
    attachments: contentsOf(action.attachment, ...attachments),
  });
  if (!isRefusal(committed)) return "proposed";
  return isPassing(committed) ? committed : { failed: committed.code };
}

async function read(
  gateway: Gateway,
  plan: OpenPlan,
  admitted: AdmittedPlan,
  step: Step,
  model: Reading["model"],
): Promise<StepProgress> {
  // `decide` asks this again. Asking first keeps a revoked plan's text from reaching a model.
  const failed = readFault(gateway.peek(), plan, step.operation, gateway.now());
  if (failed) return { failed };
  const { operation, permissions, service } = admitted.provisions.get(step.operation)!.provision;
  const provider = PROVIDERS[operation.service as ServiceName];
  const reading = { gateway, permissions, model, agent: plan.submission.agent };
  const answer =
    service.result.kind === "list"
      ? readRows(provider, step.args as never, reading, admitted.rules)
      : provider(step.args as never, reading);
  const value = await answer.catch((error: unknown) => {
    gateway.log.error({ err: error, plan: plan.submission.id }, "A provider failed");
    return refuse("unavailable", "provider_failed", "A provider failed");
  });
  if (isRefusal(value)) return { failed: value.code };
  if (operation.service !== "review" || value === null) return { value };
  return proposeStep(gateway, plan, step, { payee: value, reason: step.args.reason });
}

/** How the intent of a step came out. A person who declines to confirm a payee has answered, not failed. */
async function answerOfIntent({ store }: Gateway, id: string, operation: Operation): Promise<StepProgress> {
  const { status, payee, result } = await store.db.intent.findUniqueOrThrow({ where: { id } });
  if (!isFinal(status) && status !== "scheduled") return outOfStep;
  const asksPerson = operation.service === "review";
  if (status !== "executed" && status !== "scheduled")
    return asksPerson && status === "rejected" ? { value: null } : { failed: status };
  if (operation.class !== "read") return { value: null };
  return { value: asksPerson ? payee : (result ?? "") };
}

/**
 * Moves one step on by one entry, and resolves to its answer once that is in the journal. A crash at any point
 * loses at most a read, which changes nothing: an intent's id follows from its step, so none is made twice.
 */
export async function takeStep(
  gateway: Gateway,
  plan: OpenPlan,
  admitted: AdmittedPlan,
  step: Step,
  model?: Reading["model"],
): Promise<StepProgress> {
  let progress: StepProgress;
  const operation = boundOperation(gateway.peek(), plan, step.operation);
  if (plan.intent) progress = await answerOfIntent(gateway, plan.intent, operation);
  else if (isPlanRead(operation)) progress = await read(gateway, plan, admitted, step, model);
  else progress = await proposeStep(gateway, plan, step, step.args);
  if (progress === "proposed" || isRefusal(progress)) return progress;

  const { value = null, failed } = progress as { value?: unknown; failed?: string };
  const attachment = value === null ? undefined : attach(gateway.crypto, newSalt(), JSON.stringify(value));
  const committed = await gateway.submit({
    command: {
      kind: "plan.answer",
      plan: plan.submission.id,
      step: step.index,
      site: step.site,
      value: attachment?.digest,
      failed,
    },
    attachments: attachment && contentsOf(attachment),
  });
  if (isRefusal(committed)) return committed;
  const { outcome } = committed.entry;
  return outcome.failed ? { failed: outcome.failed } : progress;
}
