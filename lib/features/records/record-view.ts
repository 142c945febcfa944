import type { Gateway } from "../../engine/gateway";
import { executionIn, executionKey, lineageOf } from "../../kernel/bank/executions";
import type { IntentFindings } from "../../kernel/intents/open-intent";
import type { Proposal } from "../../kernel/intents/proposal";
import { operationOf } from "../../kernel/lookup";
import { formatMoney, money } from "../../kernel/money/money";
import { lookedUpKey, recordKey, recordReads, remainingMinorOf } from "../../kernel/refunds/remaining";
import { historyOf, withBalances } from "./balances";
import { intentRows, paymentsOn, paymentView, type PaymentView } from "./payments-on";

/** A record of any kind, with what has been paid against it. */
export interface RecordView {
  /** Its page is `/records/ID`. */
  id: string;
  /** What it says is owed. A record that is looked up may set no cap. */
  amount: string | undefined;
  remaining: string | undefined;
  payments: PaymentView[];
  bill?: { number: string; payee: string; account: string; dueOn: string; isClosed: boolean };
}

const atLeastZero = (currency: string, minor: bigint) =>
  formatMoney({ currency, minor: minor > 0n ? minor : 0n });

/** `except` is an intent whose own payment is left out. A bill that has been erased is absent. */
export async function billViews(gateway: Gateway, tags: string[], except?: string): Promise<RecordView[]> {
  const { db } = gateway.store;
  const rows = await db.bill.findMany({ where: { realm: gateway.id, tag: { in: tags } } });
  rows.sort((one, other) => tags.indexOf(one.tag) - tags.indexOf(other.tag));
  const bills = await withBalances(db, gateway.id, rows, except);
  return Promise.all(
    bills.map(
      async ({ tag, reference: number, payee, account, dueOn, status, amount, remaining, payments }) => {
        const shares = new Map(payments.map((payment) => [payment.intent, payment.amount]));
        const paying = await intentRows(gateway, [...shares.keys()]);
        return {
          id: `bill-${tag}`,
          amount,
          remaining: formatMoney(remaining),
          payments: paying.map((row) => ({ ...paymentView(gateway, row), amount: shares.get(row.id) })),
          bill: { number, payee, account, dueOn, isClosed: status === "closed" },
        };
      },
    ),
  );
}

/** A payment that came in or went out, with its refunds or repairs. */
export async function bankRecordView(gateway: Gateway, id: string): Promise<RecordView | undefined> {
  const { db } = gateway.store;
  const execution = executionIn(await historyOf(db, gateway.id, [executionKey(id)]), id);
  if (!execution) return undefined;
  const { account, amount } = execution;
  const line = [...lineageOf(execution), id];
  const history = await historyOf(db, gateway.id, recordReads(account, line));
  const { payments } = await paymentsOn(gateway, recordKey(account, id), id);
  const remaining = atLeastZero(money(amount).currency, remainingMinorOf(history, account, line));
  return { id: `bank-${id}`, amount, remaining, payments };
}

/** The record that an intent's operation looked up, as that intent last saw it. */
export async function lookedUpView(gateway: Gateway, { id, action, facts }: Proposal): Promise<RecordView> {
  const { usedMinor, payments } = await paymentsOn(gateway, lookedUpKey(action.record!));
  const cap = operationOf(gateway.peek(), action).record!.cap;
  const amount = facts?.lookUp?.values?.[cap ?? ""] as string | undefined;
  const remaining = amount && atLeastZero(money(amount).currency, money(amount).minor - usedMinor);
  return { id: `source-${id}`, amount, remaining, payments };
}

/** The records that an intent names, each with the other payments against it, and `share`, what it pays of a bill. */
export async function recordsNamedBy(
  gateway: Gateway,
  proposal: Proposal,
  findings: IntentFindings | undefined,
): Promise<(RecordView & { share?: string | undefined })[]> {
  const { id, facts } = proposal;
  const logged = findings?.bills ?? [];
  const isOpen = gateway.peek().intents.has(id);
  const tags = logged.map(({ tag }) => tag);
  const bills = (tags.length > 0 ? await billViews(gateway, tags, id) : []).map((view) => {
    const { share, remaining } = logged.find(({ tag }) => view.id === `bill-${tag}`)!;
    // A past action is shown as it was decided.
    return { ...view, share, remaining: isOpen ? view.remaining : remaining };
  });
  const others = [
    facts?.record && (await bankRecordView(gateway, facts.record.id)),
    facts?.lookUp?.values && (await lookedUpView(gateway, proposal)),
  ].filter((view) => view !== undefined);
  return [...others, ...bills].map((view) => ({
    ...view,
    payments: view.payments.filter((payment) => payment.id !== id),
  }));
}
