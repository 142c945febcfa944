import { moneyMovedBy } from "../bank/play-money";
import { DAY_MS } from "../calendar/day";
import { paramOfType } from "../catalogue/operation";
import type { Param } from "../catalogue/param";
import type { OpenIntent } from "../intents/open-intent";
import { operationOf } from "../lookup";
import type { RealmState } from "../state";
import { hasRunOut, stopStandingOrder, type StandingOrder } from "./standing-order";

/** An order is kept beyond its last day, for a bank that pays late and for the statement that shows it. */
const KEPT_MS = 90 * DAY_MS;

function standingOrderOf(state: RealmState, intent: OpenIntent, time: number): StandingOrder | undefined {
  const { id, action, agent } = intent.proposal;
  const operation = operationOf(state, action);
  if (!operation.exposure?.times) return undefined;
  const given = (type: Param["type"]) =>
    action.params[paramOfType(operation, type) ?? ""] as string | undefined;
  const [payee, money] = [given("payee"), moneyMovedBy(state, operation)];
  const { every } = action.params;
  const isKnown = every === "week" || every === "month" || money === "play";
  const startOn = given("day") ?? new Date(time).toISOString().slice(0, 10);
  return {
    id,
    agent: state.agents.get(agent)!.root,
    grant: intent.grant,
    action,
    account: given("account"),
    payee: payee === undefined ? undefined : { id: payee, details: intent.findings.payee },
    amount: action.params[operation.exposure.amount] as string,
    payments: action.params[operation.exposure.times] as number,
    schedule: isKnown ? { every: every === "week" ? every : "month", startOn } : undefined,
    money,
    obligations: intent.obligations,
    approvers: intent.approvals.map(({ person }) => person),
  };
}

/** The standing order that an action cancels, if the realm has it. */
export function orderCancelledBy(state: RealmState, action: StandingOrder["action"]) {
  const name = paramOfType(operationOf(state, action), "standingOrder");
  return name === undefined ? undefined : state.standingOrders.get(action.params[name] as string);
}

/** Called when an intent has executed, in case it made or cancelled a standing order. */
export function trackStandingOrders(
  state: RealmState,
  intent: OpenIntent,
  { index, time }: { index: number; time: number },
): void {
  const cancelled = orderCancelledBy(state, intent.proposal.action);
  if (cancelled) {
    stopStandingOrder(cancelled, index, time);
    cancelled.isCancelled = true;
  }
  const made = standingOrderOf(state, intent, time);
  if (!made) return;
  for (const [id, order] of state.standingOrders)
    if (hasRunOut(order, time - KEPT_MS)) state.standingOrders.delete(id);
  state.standingOrders.set(made.id, made);
  // Somebody stopped it while its connector had the order.
  const { code, entry } = intent.ending?.ground ?? {};
  if (code === "stopped") stopStandingOrder(made, entry!, time);
}
