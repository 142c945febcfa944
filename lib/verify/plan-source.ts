import { lowerPlan } from "../formats/plans/lower/file";
import type { Authenticated } from "../kernel/agents/request";
import type { Entry } from "../kernel/all-commands";
import { attachedSalt, attachedText } from "../kernel/crypto/attachment";
import { isRefused, refusedFor } from "../kernel/plans/language/diagnostics";
import { START } from "../kernel/plans/language/form";
import { planRequestSchema, sealPlan } from "../kernel/plans/request";
import { isRefusal, parseWith, type Refusal } from "../kernel/refusal";
import type { Agent } from "../kernel/state";
import type { Sealed } from "./sealed";

/** The command that the agent's signed source and inputs come to, when they are lowered and sealed again. */
export function submissionSigned(
  { sealer, state, entry }: Sealed<Entry<"plan.submit">>,
  { signer, claims }: Authenticated<Agent>,
  content: string,
): object | Refusal {
  const request = parseWith(planRequestSchema, claims, "invalid_plan");
  if (isRefusal(request)) return request;
  const { form, today } = entry.command;
  // A busy gateway may give up on any source.
  const isAbandoned = typeof form !== "string" && form[0]!.fault === "deadline";
  const lowered = isAbandoned ? refusedFor("deadline", START) : lowerPlan(request.source);
  const signed = { signer, request, compact: attachedText(content), salt: attachedSalt(content), today };
  const { submission } = sealPlan(sealer, state, signed, lowered);
  // Where deep nesting is found at fault depends on the size of the stack, so it is enough that both refuse.
  return isRefused(lowered) && typeof form !== "string" ? { ...submission, form } : submission;
}
