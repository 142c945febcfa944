import { DAY_MS } from "../../kernel/calendar/day";
import { stillStands } from "../../kernel/catalogue/amended-details";
import { chainOf, operationOf } from "../../kernel/lookup";
import { money, type Money } from "../../kernel/money/money";
import { instalmentTime } from "../../kernel/standing-orders/schedule";
import { hasRunOut, type StandingOrder } from "../../kernel/standing-orders/standing-order";
import type { RealmState } from "../../kernel/state";
import { freezeOn } from "../../kernel/stops/freeze-on";

/** Those whose last day is not over, stopped or not. */
export const currentOrders = (state: RealmState, time: number) =>
  [...state.standingOrders.values()].filter((order) => !hasRunOut(order, time - DAY_MS));

/** By the calendar, which is all that Procura knows of an order at a real bank. Today's payment may still be to come. */
export function stillToPay(order: StandingOrder, time: number): { total: Money; next: number | undefined } {
  const { schedule, payments } = order;
  let past = 0;
  while (schedule && past < payments && instalmentTime(schedule, past) + DAY_MS <= time) past++;
  const each = money(order.amount);
  return {
    total: { ...each, minor: each.minor * BigInt(payments - past) },
    next: schedule && instalmentTime(schedule, past),
  };
}

export type Warning = "revoked" | "suspended" | "blocked" | "changed" | "frozen";

/** What has happened since an order was made that would keep a payment from leaving, and does not keep this one. */
export function warningsAbout(
  state: RealmState,
  { payee, grant, action, ...order }: StandingOrder,
): Warning[] {
  const agent = state.agents.get(order.agent)!;
  const registered = state.payees.get(payee?.id ?? "");
  const applies: Record<Warning, unknown> = {
    revoked: chainOf(state, grant).some(({ revokedAt }) => revokedAt !== undefined),
    suspended: agent.suspended,
    blocked: registered?.blocked,
    changed: !stillStands(registered, payee?.details),
    frozen: freezeOn(state, { agent, operation: operationOf(state, action) }),
  };
  return (Object.keys(applies) as Warning[]).filter((warning) => applies[warning]);
}

/** The orders that a change bears on, and that go on paying unless somebody stops them. */
export function outliving(before: RealmState, after: RealmState, time: number): StandingOrder[] {
  return currentOrders(before, time).filter((order) => {
    if (order.stopped) return false;
    const isReplaced = (of: "payees" | "accounts", id = "") =>
      !stillStands(after[of].get(id), before[of].get(id)?.details);
    if (isReplaced("payees", order.payee?.id) || isReplaced("accounts", order.account)) return true;
    const known = warningsAbout(before, order);
    return warningsAbout(after, order).some((warning) => !known.includes(warning));
  });
}
