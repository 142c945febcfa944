import type { RealmState } from "../../kernel/state";
import { GATEWAY_EXECUTOR } from "../../kernel/tokens/token";
import type { Gateway } from "../gateway";
import { maySpend } from "./backlog";

/** For scripts: resolves once no intent, or not the one named, is in flight or about to be sent by this gateway. */
export async function untilSent(gateway: Gateway, only?: string): Promise<void> {
  const underWay = (state: RealmState, time: number) =>
    (only ? [only] : [...state.intents.keys()]).find((id) => {
      const intent = state.intents.get(id);
      if (intent?.status === "executing")
        return intent.pendingSince === undefined && (only || intent.token!.executor === GATEWAY_EXECUTOR);
      const { spendAtOnce, isStopping } = gateway.sending;
      return spendAtOnce && !isStopping && !gateway.impediment() && maySpend(state, intent, time);
    });
  for (let id; (id = await gateway.read(underWay));) await gateway.nextEntry(id, 20);
}
