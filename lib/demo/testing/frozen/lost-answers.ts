import { sandboxBank } from "../../../adapters/connectors/sandbox-bank";
import { MAIN_REALM } from "../../../engine/data-folder";

export const LOST_ANSWER = "LOST";

/** The sandbox bank, but it makes a payment whose reference begins with `LOST_ANSWER` and never says so. */
export function bankThatLosesAnswers(store) {
  const bank = sandboxBank(store, MAIN_REALM);
  return {
    ...bank,
    async execute(order) {
      const answer = await bank.execute(order);
      return order.action.params.reference?.startsWith(LOST_ANSWER) ? { status: "unknown" } : answer;
    },
  };
}
