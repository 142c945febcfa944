import type { Intent } from "../../../prisma/generated/sqlite/client";
import type { Gateway } from "../../engine/gateway";
import { paramOfType } from "../../kernel/catalogue/operation";
import { isWaiting, type Status } from "../../kernel/intents/status";
import { stageOf, tallyKeysOf, type RecordTally } from "../../kernel/intents/tallies";
import { currentOperation, currentOperations } from "../../kernel/lookup";
import { formatMoney } from "../../kernel/money/money";
import { fateOf, type Fate } from "../intents/fate";
import { historyOf } from "./balances";

const MAX_SHOWN = 200;

/** An intent that counts against a record, or waits to. */
export interface PaymentView {
  id: string;
  time: number;
  title: string;
  status: Fate;
  amount: string | undefined;
}

export const paymentView = (gateway: Gateway, row: Intent): PaymentView => ({
  id: row.id,
  time: Number(row.time),
  title: currentOperation(gateway.peek(), row.operation)!.definition.title,
  status: fateOf(row),
  amount: row.currency ? formatMoney({ currency: row.currency, minor: row.amountMinor! }) : undefined,
});

/** The latest of these intents, oldest first. */
export const intentRows = ({ store, id: realm }: Gateway, ids: string[]) =>
  store.db.intent.findMany({
    where: { realm, id: { in: ids.slice(-MAX_SHOWN) } },
    orderBy: { entry: "asc" },
  });

/** Version 1 kept only the sum of a bank record's refunds and repairs, so they have to be searched for. */
async function searchFor(gateway: Gateway, record: string): Promise<string[]> {
  const operations = currentOperations(gateway.peek()).filter((operation) =>
    paramOfType(operation, "record"),
  );
  const rows = await gateway.store.db.intent.findMany({
    where: {
      realm: gateway.id,
      operation: { in: operations.map(({ name }) => name) },
      params: { contains: JSON.stringify(record) },
    },
  });
  return rows.filter(({ status }) => stageOf(status as Status) === "committed").map(({ id }) => id);
}

/** What has been authorized under a record's key in history, and the intents that did it or wait to. */
export async function paymentsOn(gateway: Gateway, key: string, bankRecord?: string) {
  const tally = (await historyOf(gateway.store.db, gateway.id, [key])).get(key) as RecordTally | undefined;
  const usedMinor = BigInt(tally?.usedMinor ?? 0);
  const waiting = await gateway.read((state) =>
    [...state.intents.values()]
      .filter(({ status, proposal }) => isWaiting(status) && tallyKeysOf(state, proposal).record === key)
      .map(({ proposal }) => proposal.id),
  );
  const known = tally?.intents?.split(" ") ?? [];
  let rows = await intentRows(gateway, [...known, ...waiting]);
  const knownMinor = rows.reduce(
    (sum, row) => sum + (known.includes(row.id) ? (row.amountMinor ?? 0n) : 0n),
    0n,
  );
  if (bankRecord && knownMinor < usedMinor)
    rows = await intentRows(gateway, [...(await searchFor(gateway, bankRecord)), ...waiting]);
  return { usedMinor, payments: rows.map((row) => paymentView(gateway, row)) };
}
