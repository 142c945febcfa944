import type { Gateway } from "../../engine/gateway";
import type { OpenIntent } from "../../kernel/intents/open-intent";

/** For a connector that is about to act. People may have resolved the intent while it waited its turn. */
export function stillOpen(gateway: Gateway, id: string): OpenIntent {
  const intent = gateway.peek().intents.get(id);
  if (!intent) throw new Error(`Intent ${id} is no longer open`);
  return intent;
}
