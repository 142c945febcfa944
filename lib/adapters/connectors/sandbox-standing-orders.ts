import { addDays, type Day } from "../../kernel/calendar/day";
import { paramOfType } from "../../kernel/catalogue/operation";
import { money } from "../../kernel/money/money";
import { dayAt } from "../../kernel/versions/host-time-zones";
import type { Store } from "../store/store";
import type { ConnectorAnswer, Order } from "./connector";
import { bankAccount, sandboxLedger } from "./sandbox-ledger";

/** The day of the payment after `earlier` others. In a shorter month, the 31st becomes the last day. */
export function instalmentDay({ every, startOn }: { every: string; startOn: Day }, earlier: number): Day {
  if (every === "week") return addDays(startOn, 7 * earlier);
  const start = new Date(startOn);
  const inMonth = (later: number, day: number) =>
    Date.UTC(start.getUTCFullYear(), start.getUTCMonth() + later, day);
  return new Date(Math.min(inMonth(earlier, start.getUTCDate()), inMonth(earlier + 1, 0)))
    .toISOString()
    .slice(0, 10);
}

/** Each payment has an id of its own, so a crash or a second replica never makes it twice. */
export async function payStandingOrders(store: Store, realm: string, time: number): Promise<void> {
  const ledger = sandboxLedger(store, realm);
  for (const order of await store.db.sandboxStandingOrder.findMany({
    where: { realm, next: { lte: time } },
  })) {
    const { id, account, currency } = order;
    const amount = { currency, minor: order.amountMinor };
    let { due, missed } = order;
    const next = () => (due < order.payments ? Date.parse(instalmentDay(order, due)) : null);
    for (; (next() ?? Infinity) <= time; due++) {
      const transfer = {
        id: `${id}-${due + 1}`,
        debit: account,
        credit: bankAccount("clearing", currency),
        amount,
        time,
      };
      if (await ledger.add(transfer)) missed++;
    }
    await store.write(({ db }) =>
      db.sandboxStandingOrder.updateMany({
        where: { id, due: order.due },
        data: { due, missed, next: next() },
      }),
    );
  }
}

/** Takes an action whose exposure repeats. Asked again, it gives its first answer. */
export async function acceptStandingOrder(
  store: Store,
  realm: string,
  order: Order,
  withdrawn?: string,
): Promise<ConnectorAnswer> {
  const { id, action, operation, time } = order;
  const { params } = action;
  const { currency, minor } = money(params[operation.exposure!.amount] as string);
  const given = (type: "account" | "day") => params[paramOfType(operation, type) ?? ""] as string | undefined;
  const today = dayAt("UTC", time);
  const [account, startOn] = [given("account") ?? bankAccount("capital", currency), given("day") ?? today];

  const { refusal } = await store.write(async ({ db, lock }) => {
    await lock(`sandbox ${realm}`);
    const held = await db.sandboxAccount.findUnique({ where: { realm_id: { realm, id: account } } });
    const mismatch = held && held.currency !== currency ? "currency_mismatch" : null;
    const fault = withdrawn ?? (startOn < today ? "start_day_passed" : mismatch);
    const create = {
      ...{ id, realm, account, currency, startOn },
      amountMinor: minor,
      every: params.every === "week" ? "week" : "month",
      payments: params[operation.exposure!.times!] as number,
      due: 0,
      missed: 0,
      next: fault ? null : Date.parse(startOn),
      refusal: fault,
    };
    return db.sandboxStandingOrder.upsert({ where: { id }, create, update: {} });
  });
  if (refusal) return { status: "failed", code: refusal };
  if (startOn === today) await payStandingOrders(store, realm, time);
  return { status: "executed", settlement: "accepted", result: { standingOrder: id } };
}
