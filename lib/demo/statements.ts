import type { Gateway } from "../engine/gateway";
import { indexAwaitedDebits } from "../features/bank/awaited-debits";
import { profileIn } from "../formats/entries/profile-schemas";
import { writeStatement, type Booking } from "../formats/iso20022/write-statement";
import { addDays } from "../kernel/calendar/day";
import { dayAt } from "../kernel/versions/host-time-zones";
import { sampleAccount } from "./set-up";

// The sandbox bank's statements of the operating account. Everything on them is invented or scripted.

export const OPERATING = sampleAccount(1001);

export const dayOf = (gateway: Gateway, daysLater = 0) => addDays(dayAt("UTC", gateway.now()), daysLater);

/** A debit for each payment from the operating account that fell due within some days, oldest first. */
export async function debitsWithin(gateway: Gateway, from: string, to: string): Promise<Booking[]> {
  const { db } = gateway.store;
  await indexAwaitedDebits(gateway, () => undefined);
  const where = { realm: gateway.id, account: "operating", dueOn: { gte: from, lte: to } };
  const due = new Map((await db.awaitedDebit.findMany({ where })).map((row) => [row.intent, row]));
  const intents = await db.intent.findMany({
    where: { id: { in: [...due.keys()] } },
    orderBy: { entry: "asc" },
  });
  const bookings: Booking[] = [];
  for (const { id, payee, params } of intents) {
    const { amount, dueOn, creditor } = due.get(id)!;
    const version =
      payee && (await db.payeeVersion.findFirst({ where: { realm: gateway.id, payee, account: creditor! } }));
    const counterparty = version ? profileIn<"payee">((await gateway.profile(version.details))!) : undefined;
    const transactions = [
      { endToEndId: id, counterparty, reference: (JSON.parse(params) as { reference: string }).reference },
    ];
    bookings.push({ amount, direction: "DBIT", bookedOn: dueOn, code: "PMNT/ICDT/ESCT", transactions });
  }
  return bookings;
}

/** A payment to or from somebody who is not in the register. */
export function outsider(
  direction: Booking["direction"],
  bookedOn: string,
  amount: string,
  name: string,
  reference: string,
): Booking {
  const counterparty = { name, account: sampleAccount(8_000_000 + name.length * 104_729) };
  const code = direction === "CRDT" ? "PMNT/RCDT/ESCT" : "PMNT/ICDT/ESCT";
  return { amount, direction, bookedOn, code, transactions: [{ counterparty, reference }] };
}

export function fee(bookedOn: string, amount: string, text: string): Booking {
  return { amount, direction: "DBIT", bookedOn, code: "ACMT/MDOP/CHRG", text, transactions: [] };
}

export function returnOf({ amount, transactions }: Booking, bookedOn: string, returnReason: string): Booking {
  return {
    amount,
    direction: "CRDT",
    bookedOn,
    code: "PMNT/ICDT/RRTN",
    transactions: [{ ...transactions[0], returnReason }],
  };
}

export function statementOf(gateway: Gateway, from: string, to: string, bookings: Booking[]): string {
  const inOrder = bookings.toSorted((first, second) => first.bookedOn.localeCompare(second.bookedOn));
  return writeStatement({
    id: `EXAMPLE-${to}`,
    createdAtMs: gateway.now(),
    account: OPERATING,
    from,
    to,
    openingBalance: "25000000.00 EUR",
    bookings: inOrder.map((booking, position) => ({ ...booking, bankReference: `${to}/${position + 1}` })),
  });
}
