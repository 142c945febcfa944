import { newSalt } from "../../adapters/keys/salt";
import { contentsOf } from "../../kernel/crypto/attachment";
import { canonical } from "../../kernel/crypto/canonical";
import type { PlanSubmission } from "../../kernel/plans/open-plan";
import { planRequestSchema, sealPlan } from "../../kernel/plans/request";
import { KNOWN_PLAN } from "../../kernel/plans/submit-plan";
import { isRefusal, parseWith, refuse, type Refusal } from "../../kernel/refusal";
import type { AgentRequest } from "../intents/agent-request";
import { checkDocuments } from "../intents/documents/check-documents";
import { requestersOf } from "../intents/requesters";
import { bankDayAt } from "./bank-day";
import { loadPlan, type PlanView } from "./plan-view";
import { readPlan } from "./read-plan";

const RUN_WAIT_MS = 2000;

const essence = ({ form, inputs, approval }: PlanSubmission) => canonical({ form, inputs, approval });

/** Admits or refuses a signed plan, and waits a moment for it to run. A known `jti` gets the original plan. */
export async function submitPlan(agentRequest: AgentRequest): Promise<PlanView | Refusal> {
  const { gateway, signer, claims, compact } = agentRequest;
  const request = parseWith(planRequestSchema, claims, "invalid_plan");
  if (isRefusal(request)) return request;
  const unknown = await checkDocuments(gateway, signer.id, request.case?.documents);
  if (unknown) return unknown;
  const requesters = await requestersOf(agentRequest);
  if (isRefusal(requesters)) return requesters;
  const lowered = await gateway.parser.lower("plan", request.source, signer.root);
  if (isRefusal(lowered)) return lowered;
  const signed = {
    signer,
    request,
    compact,
    salt: newSalt(),
    today: bankDayAt(gateway.peek(), gateway.now()),
  };
  const { submission, attachment, objects } = sealPlan(
    await gateway.sealer(),
    gateway.peek(),
    signed,
    lowered,
  );

  gateway.tracing?.follow(submission.id);
  const committed = await gateway.submit({
    command: { ...submission, requesters },
    objects,
    attachments: contentsOf(attachment),
  });
  if (isRefusal(committed)) {
    if (committed.code !== KNOWN_PLAN) return committed;
    const { admission } = (await loadPlan(gateway, submission.id))!;
    if (essence(admission.command) !== essence(submission)) {
      return refuse(
        "conflict",
        "idempotency_conflict",
        "This jti has already been used for a different plan",
      );
    }
  }
  const caller = { realm: gateway.id, agent: signer.id };
  return readPlan(gateway, caller, submission.id, { ms: RUN_WAIT_MS, orHeld: true });
}
