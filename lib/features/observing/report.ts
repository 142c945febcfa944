import { isObserveOnly } from "../../kernel/intents/envelope";
import { notObserved } from "../../kernel/observing/changes";
import { observationOf } from "../../kernel/observing/state";
import { refuse } from "../../kernel/refusal";
import type { AgentRequest } from "../intents/agent-request";
import { propose } from "../intents/propose";

const unsigned = refuse(
  "invalid",
  "invalid_envelope",
  'A report needs the signed claim "observeOnly": true, which keeps it from ever executing. Nothing was decided',
  "observeOnly",
);

/** Decides an action that an observed agent performs itself. */
export async function report(request: AgentRequest) {
  if (!isObserveOnly(request.claims)) return unsigned;
  // An enforced agent is told so even of a malformed action, or it would go on to perform that itself.
  const observation = await request.gateway.read((state) => observationOf(state, request.signer.id));
  return observation ? propose(request) : notObserved;
}
