import type { Store } from "../store/store";
import type { Connector, ConnectorAnswer, Order } from "./connector";
import { sandboxChecks } from "./sandbox-checks";
import { bankAccount, sandboxLedger, TRANSFERS_AT_ONCE, type Transfer } from "./sandbox-ledger";
import { acceptStandingOrder } from "./sandbox-standing-orders";

/** The currency code that ISO 4217 keeps for transactions with no money in them. */
const NO_MONEY = { currency: "XXX", minor: 0n };

/** Money leaves the first account that the action names, for the second or else for clearing. */
function transferFor({ id, action, operation, exposure: amount, record, time }: Order): Transfer {
  const named = operation.order.filter(
    (name) => operation.params[name]!.type === "account" && name in action.params,
  );
  const [debit = record?.account, credit] = named.map((name) => action.params[name] as string);
  const { currency } = amount ?? NO_MONEY;
  const clearing = bankAccount("clearing", currency);
  // An action with no price is only noted.
  if (!amount) return { id, debit: clearing, credit: clearing, amount: NO_MONEY, time };
  return { id, debit: debit ?? bankAccount("capital", currency), credit: credit ?? clearing, amount, time };
}

/** A bank to try Procura against. Its ledger is real, and its money is not. */
export function sandboxBank(store: Store, realm: string) {
  const ledger = sandboxLedger(store, realm);

  async function take(order: Order, withdrawn?: string): Promise<ConnectorAnswer> {
    if (order.operation.exposure?.times) return acceptStandingOrder(store, realm, order, withdrawn);
    const refusal = await ledger.add(Object.assign(transferFor(order), { withdrawn }));
    return refusal
      ? { status: "failed", code: refusal }
      : { status: "executed", settlement: "booked", result: { transfer: order.id } };
  }

  return {
    deduplicates: true,
    callsAtOnce: TRANSFERS_AT_ONCE,
    execute: (order) => take(order),
    withdraw: take,
    checkPayee: sandboxChecks(store, realm),
    close: ledger.idle,
  } satisfies Connector;
}
