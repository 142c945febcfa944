import type { AgentCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { isRefusal, type Refusal } from "../../kernel/refusal";
import type { IntentView } from "./intent-view";
import { readIntent } from "./read-intent";

/** Withdraws one of the caller's intents whose token is unspent. Doing so twice is harmless. */
export async function cancelIntent(
  gateway: Gateway,
  caller: AgentCaller,
  id: string,
): Promise<IntentView | Refusal> {
  const before = await readIntent(gateway, caller, id);
  if (isRefusal(before)) return before;
  const closed = await gateway.submit({ command: { kind: "intent.close", intent: id, by: "agent" } });
  const after = await readIntent(gateway, caller, id);
  return isRefusal(closed) && !isRefusal(after) && after.status !== "cancelled" ? closed : after;
}
