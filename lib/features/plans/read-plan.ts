import type { AgentCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { isAwaitingIntent } from "../../kernel/plans/steps";
import { isRefusal, refuse, type Refusal } from "../../kernel/refusal";
import type { RealmState } from "../../kernel/state";
import { loadPlan, type PlanView } from "./plan-view";

const noSuchPlan = refuse("absent", "not_found", "You have no plan with this id");

/** Resolves once `isDone` holds after a commit, or when the time is up. */
function settled(gateway: Gateway, ms: number, isDone: (state: RealmState) => boolean): Promise<void> {
  if (ms <= 0 || isDone(gateway.peek())) return Promise.resolve();
  return new Promise((resolve) => {
    const timer = setTimeout(finish, ms).unref();
    const unsubscribe = gateway.onCommit(() => isDone(gateway.peek()) && finish());
    function finish() {
      clearTimeout(timer);
      unsubscribe();
      resolve();
    }
  });
}

function waitsForPerson(state: RealmState, id: string): boolean {
  const plan = state.plans.get(id)!;
  return plan.status === "held" || state.intents.get(plan.intent ?? "")?.status === "held";
}

/** One of the caller's own plans, once it has ended or the wait is over. `orHeld` also stops at a wait for a person. */
export async function readPlan(
  gateway: Gateway,
  caller: AgentCaller,
  id: string,
  { ms = 0, orHeld = false } = {},
): Promise<PlanView | Refusal> {
  if (caller.realm !== gateway.id) return noSuchPlan;
  const isOwn = await gateway.read((state) => state.plans.get(id)?.submission.agent === caller.agent);
  if (isOwn) {
    await settled(gateway, ms, (state) => !state.plans.has(id) || (orHeld && waitsForPerson(state, id)));
    // What was peeked at may not have been committed yet.
    await gateway.read(() => undefined);
  }
  const plan = await loadPlan(gateway, id);
  return plan?.agent === caller.agent ? plan.view : noSuchPlan;
}

const CANCEL_WAIT_MS = 2000;

/** Withdraws a plan that waits for people. One that has begun fails at the waiting step, and undoes its effects. */
export async function cancelPlan(
  gateway: Gateway,
  caller: AgentCaller,
  id: string,
): Promise<PlanView | Refusal> {
  const before = await readPlan(gateway, caller, id, { ms: CANCEL_WAIT_MS, orHeld: true });
  if (isRefusal(before) || (before.status !== "held" && before.status !== "running")) return before;
  const intent = await gateway.read((state) => {
    const plan = state.plans.get(id);
    return plan && isAwaitingIntent(state, plan) ? plan.intent : undefined;
  });
  const ending = {
    kind: "plan.end",
    plan: id,
    steps: 0,
    status: "cancelled",
    code: "cancelled_by_agent",
  } as const;
  const closed = await (intent
    ? gateway.submit({ command: { kind: "intent.close", intent, by: "agent" } })
    : gateway.submit({ command: ending }));
  if (isRefusal(closed)) return refuse("conflict", "not_cancellable", "The plan is not waiting for a person");
  return readPlan(gateway, caller, id, { ms: CANCEL_WAIT_MS, orHeld: true });
}
