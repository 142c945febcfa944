import { orThrow } from "../kernel/refusal";
import type { Cast } from "./cast";
import { dayAndMonth } from "./sample-grants";

/** One cap over the agents enrolled so far. Petty cash stays outside: only its own grant may hold it. */
export async function setSharedBudget(cast: Cast): Promise<void> {
  const agents = [...cast.gateway.peek().agents.values()]
    .filter(({ id, root }) => id === root && id !== "petty-cash")
    .map(({ id }) => id);
  const unattended = dayAndMonth(100_000, 500_000);
  orThrow(await cast.change({ kind: "budget.set", id: "back-office", agents, limits: [], unattended }));
}
