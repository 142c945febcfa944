import { setImmediate } from "node:timers/promises";
import type { Intent } from "../../../../prisma/generated/sqlite/client";
import { DAY_MS, type Day } from "../../../kernel/calendar/day";
import { formatMoney } from "../../../kernel/money/money";
import { firstEntryAt } from "../../evidence/bundle";
import { bankDayAt } from "../bank-day";
import { detailsOf, standInFor } from "./payees";
import { seesAccount, seesPayee, type Provider, type Reading } from "./provider";

const PAGE_ROWS = 500;
/** No index finds an account, and SQLite searches on this thread, so one query covers only this many entries. */
const STRETCH_ENTRIES = 20_000;
const LOOK_BACK_MS = 90 * 86_400_000;
const MOVING_MONEY = ["payments.send", "transfers.internal"];
/** An intent stays `executed` when its bank turns the payment down or sends it back. */
const STILL_PAID = { OR: [{ settlement: null }, { settlement: { notIn: ["rejected", "returned"] } }] };
/** Beyond this many, testing each row against every account costs more than reading it. */
const MAX_SOUGHT_ACCOUNTS = 50;

async function transactionOf(reading: Reading, { params, payee, currency, amountMinor, time }: Intent) {
  const { gateway } = reading;
  const { from, to, reference = "" } = JSON.parse(params) as Partial<Record<string, string>>;
  const account = [from, to].find((id) => id !== undefined && seesAccount(reading, id));
  if (account === undefined) return undefined;
  // Who was paid, and what for, is shown only where the grant names them.
  const registered = gateway.peek().payees.get(payee ?? "");
  const isNamed = seesPayee(reading, registered);
  const details = isNamed ? await detailsOf(gateway, payee) : undefined;
  return {
    account,
    direction: account === from ? "out" : "in",
    amount: formatMoney({ currency: currency!, minor: amountMinor! }),
    counterparty: details?.name ?? "",
    iban: isNamed && details?.account.scheme === "iban" ? standInFor(registered) : "",
    subject: isNamed || payee === null ? reference : "",
    day: bankDayAt(gateway.peek(), Number(time)),
    payee: isNamed ? payee : null,
  };
}

/** Lets the database pass over other accounts' payments. `transactionOf` still decides what is seen. */
function onAccounts(accounts: string[]) {
  return accounts.length > MAX_SOUGHT_ACCOUNTS
    ? {}
    : { OR: accounts.map((id) => ({ params: { contains: `"${id}"` } })) };
}

interface Query {
  limit: number;
  payee?: string;
  since?: Day;
  until?: Day;
}

/** Read from the realm's own intents, so it works whichever bank performed them. */
export const recentTransactions: Provider<Query> = async ({ limit, payee, since, until }, reading) => {
  const { gateway } = reading;
  const { size, accounts } = await gateway.read((state) => ({
    size: state.size,
    accounts: [...state.accounts.keys()].filter((id) => seesAccount(reading, id)),
  }));
  if (accounts.length === 0) return [];
  // Filtering by a payee that the grant hides would tell which of the nameless payments are theirs.
  if (payee !== undefined && !seesPayee(reading, gateway.peek().payees.get(payee))) return [];
  const horizon = gateway.now() - LOOK_BACK_MS;
  // A day at the bank lies within a day of the same day in UTC. Each row's own day decides.
  const first = await firstEntryAt(gateway, Math.max(horizon, since ? Date.parse(since) - DAY_MS : 0), size);
  const last = until ? await firstEntryAt(gateway, Date.parse(until) + 2 * DAY_MS, size) : size;
  const isWanted = (day: Day) => day >= (since ?? day) && day <= (until ?? day);
  const found = [];
  for (let before = last; found.length < limit && before > first;) {
    const from = Math.max(first, before - STRETCH_ENTRIES);
    const rows = await gateway.store.db.intent.findMany({
      where: {
        realm: gateway.id,
        status: "executed",
        payee,
        entry: { gte: from, lt: before },
        operation: { in: MOVING_MONEY },
        AND: [STILL_PAID, onAccounts(accounts)],
      },
      orderBy: { entry: "desc" },
      take: PAGE_ROWS,
    });
    for (const row of rows) {
      if (found.length === limit) break;
      const transaction = await transactionOf(reading, row);
      if (transaction && isWanted(transaction.day)) found.push(transaction);
    }
    before = rows.length < PAGE_ROWS ? from : Number(rows.at(-1)!.entry);
    await setImmediate();
  }
  const earliest = since ?? until;
  const reachesTooFar = first > 0 && earliest !== undefined && earliest <= bankDayAt(gateway.peek(), horizon);
  return reachesTooFar ? { cutShort: found } : found;
};
