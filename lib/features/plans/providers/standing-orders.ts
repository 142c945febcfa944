import { seesAccount, seesPayee, type Provider } from "./provider";

const PAGE_ROWS = 500;

type Params = Record<"from" | "payee" | "amount" | "reference" | "startOn", string>;

/** The standing orders that were created through this realm and not cancelled, newest first. */
export const listStandingOrders: Provider<{ limit: number; payee?: string }> = async (
  { limit, payee: wanted },
  reading,
) => {
  const { gateway } = reading;
  const { db } = gateway.store;
  const orders = [];
  for (let before: bigint | undefined; orders.length < limit;) {
    const page = await db.standingOrder.findMany({
      where: { realm: gateway.id, entry: { lt: before } },
      orderBy: { entry: "desc" },
      take: PAGE_ROWS,
    });
    const rows = await db.intent.findMany({ where: { id: { in: page.map(({ intent }) => intent) } } });
    for (const { id, status, params } of rows.sort((first, second) => Number(second.entry - first.entry))) {
      const { from, payee, amount, reference, startOn } = JSON.parse(params) as Params;
      const isSeen = seesAccount(reading, from) && seesPayee(reading, gateway.peek().payees.get(payee));
      if (wanted !== undefined && payee !== wanted) continue;
      if (status === "executed" && isSeen && !gateway.peek().standingOrders.get(id)?.isCancelled)
        orders.push({ order: id, account: from, payee, amount, reference, startOn });
    }
    if (page.length < PAGE_ROWS) break;
    before = page.at(-1)!.entry;
  }
  return orders.slice(0, limit);
};
