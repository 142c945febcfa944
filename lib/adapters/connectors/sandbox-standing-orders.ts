import { paramOfType } from "../../kernel/catalogue/operation";
import { money } from "../../kernel/money/money";
import { instalmentTime } from "../../kernel/standing-orders/schedule";
import { dayAt } from "../../kernel/versions/host-time-zones";
import type { Store } from "../store/store";
import type { ConnectorAnswer, Order } from "./connector";
import { bankAccount, sandboxLedger } from "./sandbox-ledger";

/** Each payment has an id of its own, so a crash or a second replica never makes it twice. */
export async function payStandingOrders(store: Store, realm: string, time: number): Promise<void> {
  const ledger = sandboxLedger(store, realm);
  for (const order of await store.db.sandboxStandingOrder.findMany({
    where: { realm, next: { lte: time } },
  })) {
    const { id, account, currency } = order;
    const amount = { currency, minor: order.amountMinor };
    let { due, missed } = order;
    const next = () => (due < order.payments ? instalmentTime(order, due) : null);
    // A stop can come while missed days are being made up for.
    const running = { id, next: { not: null } };
    for (
      ;
      (next() ?? Infinity) <= time && (await store.db.sandboxStandingOrder.count({ where: running }));
      due++
    ) {
      const transfer = {
        id: `${id}-${due + 1}`,
        debit: account,
        credit: bankAccount("clearing", currency),
        amount,
        time,
      };
      if (await ledger.add(transfer)) missed++;
    }
    await store.write(async ({ db }) => {
      const where = { id, due: order.due };
      await db.sandboxStandingOrder.updateMany({ where: { ...where, ...running }, data: { next: next() } });
      await db.sandboxStandingOrder.updateMany({ where, data: { due, missed } });
    });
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
