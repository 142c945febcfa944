import type { Bill } from "../../../../prisma/generated/sqlite/client";
import type { Gateway } from "../../../engine/gateway";
import { plusDays } from "../../../kernel/plans/language/days";
import { spellingOf } from "../../../kernel/references/numbers";
import { stillDue } from "../../records/payable";
import { bankDayAt } from "../bank-day";
import { unreserved } from "../reservations";
import { accountTagOf, detailsOf } from "./payees";
import { seesInvoice, type Provider, type Reading } from "./provider";

const PAGE_ROWS = 500;

async function payable(reading: Reading, rows: Bill[]) {
  const { gateway } = reading;
  const { db } = gateway.store;
  const seen = rows.filter((invoice) => seesInvoice(reading, invoice));
  return stillDue(db, gateway.id, await unreserved(db, gateway.id, seen));
}

async function shown(gateway: Gateway, { id, account, payee, amount, reference, dueOn }: Bill) {
  return {
    id,
    account,
    payee,
    amount,
    reference,
    dueOn,
    supplier: (await detailsOf(gateway, payee))?.name ?? "",
  };
}

interface Query {
  limit: number;
  currency?: string;
  withinDays?: number;
  payee?: string;
  dueFrom?: string;
  dueUntil?: string;
}

export const invoicesDue: Provider<Query> = async (
  { limit, currency, withinDays, payee, dueFrom = "", dueUntil },
  reading,
) => {
  const { gateway } = reading;
  const today = bankDayAt(gateway.peek(), gateway.now());
  const lte =
    withinDays === undefined ? undefined : (plusDays(today, withinDays) ?? (withinDays < 0 ? "" : undefined));
  const due: Bill[] = [];
  for (let last = { dueOn: dueFrom, id: "" }; due.length < limit;) {
    const after = [{ dueOn: { gt: last.dueOn } }, { id: { gt: last.id } }];
    const rows = await gateway.store.db.bill.findMany({
      where: {
        realm: gateway.id,
        status: "listed",
        currency,
        payee,
        dueOn: { gte: last.dueOn, lte },
        AND: { dueOn: { lte: dueUntil } },
        OR: after,
      },
      orderBy: [{ dueOn: "asc" }, { id: "asc" }],
      take: PAGE_ROWS,
    });
    due.push(...(await payable(reading, rows)));
    if (rows.length < PAGE_ROWS) break;
    last = rows.at(-1)!;
  }
  return Promise.all(due.slice(0, limit).map((invoice) => shown(gateway, invoice)));
};

/** Everything in the answer is the ledger's. The claim only chooses among invoices that were due to be paid anyway. */
export const matchInvoice: Provider<{ claim: { reference: string; amount: string; iban: string } }> = async (
  { claim },
  reading,
) => {
  const { gateway } = reading;
  const tag = await accountTagOf(gateway, claim.iban);
  const where = {
    realm: gateway.id,
    status: "listed",
    folded: spellingOf(claim.reference),
  };
  const rows = await gateway.store.db.bill.findMany({ where });
  const agreeing = rows.filter(
    ({ payee }) => tag !== undefined && gateway.peek().payees.get(payee)?.account === tag,
  );
  // A claim may give what the ledger lists, or what remains of that.
  const listed = new Map(agreeing.map(({ id, amount }) => [id, amount]));
  const [invoice, another] = (await payable(reading, agreeing)).filter(({ id, amount }) =>
    [amount, listed.get(id)].includes(claim.amount),
  );
  return invoice && !another ? shown(gateway, invoice) : null;
};
