import type { Projector } from "../../engine/projector";
import { isEntry } from "../../kernel/all-commands";

/** The sandbox shares the realm's database, so its orders end in the very commit that stops or cancels them. */
export const haltInSandbox: Projector = ({ entry }, { realm, state, writes }) => {
  const orders = state.standingOrders;
  const ended = [];
  if (isEntry(entry, "stop")) {
    for (const order of orders.values()) if (order.stopped?.entry === entry.index) ended.push(order);
  } else if (isEntry(entry, "intent.settle")) {
    ended.push(orders.get(entry.command.intent), orders.get(entry.outcome.cancels ?? ""));
  }
  for (const order of ended) {
    if (order?.isCancelled) writes.update("SandboxStandingOrder", [{ realm, id: order.id }], { next: null });
  }
};
