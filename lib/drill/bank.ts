import type { Connector, Order } from "../adapters/connectors/connector";
import { sandboxLedger } from "../adapters/connectors/sandbox-ledger";
import { openStore } from "../adapters/store/open-store";
import type { Payment } from "./model";

const PAGE = 5000;

/**
 * The sandbox ledger at its least forgiving: it pays every order that reaches it, twice if it comes twice,
 * and never runs out. It has a database of its own, so rolling the gateway back takes no payment back.
 */
export async function openBank(file: string, trueTime: () => number) {
  const store = await openStore(file);
  const ledger = sandboxLedger(store, "drill");
  let serial = 0;

  async function pay({
    action: { operation, params },
    payee,
    exposure,
  }: Omit<Order, "operation" | "record">) {
    const account = payee?.account.scheme === "iban" ? payee.account.iban : "none";
    await ledger.add({
      id: `${String(serial++).padStart(10, "0")} ${operation} ${params.reference}`,
      debit: `bank:${params.from}:${exposure!.currency}`,
      credit: `bank:${account}:${exposure!.currency}`,
      amount: exposure!,
      time: trueTime(),
    });
  }

  const connector: Connector = {
    deduplicates: false,
    execute: (order) => pay(order).then(() => ({ status: "executed" })),
  };

  /** What the ledger says was paid, in order. */
  async function* payments(): AsyncGenerator<Payment & { reference: string }> {
    await ledger.idle();
    for (let after = ""; ;) {
      const rows = await store.db.sandboxTransfer.findMany({
        where: { id: { gt: after }, refusal: null },
        orderBy: { id: "asc" },
        take: PAGE,
      });
      for (const { id, time, debit, credit, currency, amountMinor } of rows) {
        const [, operation, ...reference] = id.split(" ");
        yield {
          time: Number(time),
          operation: operation!,
          reference: reference.join(" "),
          from: debit.split(":")[1]!,
          iban: credit.split(":")[1]!,
          minor: Number(amountMinor),
          currency,
        };
      }
      if (rows.length < PAGE) return;
      after = rows.at(-1)!.id;
    }
  }

  return { connector, pay, payments, close: store.close };
}
