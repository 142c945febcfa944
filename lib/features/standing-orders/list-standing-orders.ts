import { readEntriesAt } from "../../adapters/store/entries";
import { readAs, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { operationOf } from "../../kernel/lookup";
import { isRefusal, type Refusal } from "../../kernel/refusal";
import { ROLES } from "../../kernel/state";
import { payeeName } from "../evidence/names";
import { personNames } from "../people/names";
import { stoppableBy } from "../queue/stops";
import { happeningOf } from "../queue/timeline";
import { currentOrders, stillToPay, warningsAbout } from "./running";

const PAGE_ROWS = 50;

/** The standing orders whose last day is not over, newest first. `cursor` counts rows. */
export async function listStandingOrders(gateway: Gateway, caller: PersonCaller, cursor?: string) {
  const { db } = gateway.store;
  const start = /^\d{1,9}$/.test(cursor ?? "") ? Number(cursor) : 0;
  const read = await readAs(gateway, caller, ROLES, (state, person, time) => {
    const all = currentOrders(state, time).reverse();
    const page = all.slice(start, start + PAGE_ROWS);
    const stoppable = stoppableBy(state, { intents: page.map(({ id }) => id) }, person, time);
    const orders = page.map((order) => {
      const { title, connector } = operationOf(state, order.action);
      return {
        ...order,
        title,
        connector,
        agent: state.agents.get(order.agent)!.name,
        next: stillToPay(order, time).next,
        warnings: order.isCancelled ? [] : warningsAbout(state, order),
        mayStop: stoppable.includes(order.id),
      };
    });
    return { orders, next: all.length > start + PAGE_ROWS ? String(start + PAGE_ROWS) : null };
  });
  if (isRefusal(read)) return read;
  const { orders, next } = read;
  const inSandbox = await db.sandboxStandingOrder.findMany({
    where: { id: { in: orders.map(({ id }) => id) } },
  });
  const stops = await readEntriesAt(db, gateway.id, [
    ...new Set(orders.flatMap(({ stopped }) => stopped?.entry ?? [])),
  ]);
  const happenings = stops.map(happeningOf);
  const nameOf = await personNames(gateway);

  const items = [];
  for (const order of orders) {
    const { id, agent, account, amount, payments, connector, warnings, mayStop, stopped, payee } = order;
    const ledger = inSandbox.find((row) => row.id === id);
    const stop = happenings.find(({ index }) => index === stopped?.entry);
    items.push({
      ...{ id, agent, account, amount, payments, connector, warnings, mayStop },
      title: payee ? await payeeName(gateway, payee.id) : order.title,
      every: order.schedule?.every,
      /** `stopped` is an order that its bank may still pay. */
      status: order.isCancelled
        ? ("cancelled" as const)
        : stopped
          ? ("stopped" as const)
          : ("running" as const),
      /** Absent if its agent cancelled it. */
      stop: stop?.person === undefined ? undefined : { by: nameOf(stop.person), note: stop.note },
      next: order.isCancelled ? undefined : ledger ? Number(ledger.next) || undefined : order.next,
      /** Only the sandbox says how many it has paid. */
      progress: ledger && { paid: ledger.due - ledger.missed, missed: ledger.missed },
    });
  }
  return { items, next };
}

export type StandingOrderView = Exclude<
  Awaited<ReturnType<typeof listStandingOrders>>,
  Refusal
>["items"][number];
