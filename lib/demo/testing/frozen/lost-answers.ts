import { sandboxBank } from "../../../adapters/connectors/sandbox-bank";
import { MAIN_REALM } from "../../../engine/data-folder";

export const LOST_ANSWER = "LOST";
export const SLOW_ANSWER = "SLOW";

/**
 * The sandbox bank, but it makes a payment whose reference begins with `LOST_ANSWER` and never says so.
 * One that begins with `SLOW_ANSWER` is put off once, then pending, and then paid.
 */
export function bankThatLosesAnswers(store) {
  const bank = sandboxBank(store, MAIN_REALM);
  return {
    ...bank,
    lookUp: (order) => (order.handle ? bank.execute(order) : (bank.lookUp?.(order) ?? { status: "unknown" })),
    async execute(order) {
      if (order.action.params.reference?.startsWith(SLOW_ANSWER))
        return order.deferred
          ? { status: "pending", handle: { "result.id": "tx-1" } }
          : { status: "retry", code: "http_429", afterMs: 0 };
      const answer = await bank.execute(order);
      return order.action.params.reference?.startsWith(LOST_ANSWER) ? { status: "unknown" } : answer;
    },
  };
}
