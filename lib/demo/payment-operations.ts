import { importBankFile } from "../features/bank/import-file";
import type { Booking } from "../formats/iso20022/write-statement";
import { DAY_SECONDS } from "../kernel/calendar/day";
import type { Action } from "../kernel/catalogue/action";
import type { Params } from "../kernel/catalogue/param";
import { money } from "../kernel/money/money";
import { orThrow } from "../kernel/refusal";
import type { Cast } from "./cast";
import { HISTORY_DAYS } from "./history";
import { dayAndMonth, euros, totalPer, type SampleChain } from "./sample-grants";
import type { ScriptedAgent } from "./scripted-agent";
import { sampleAccount } from "./set-up";
import { dayOf, debitsWithin, fee, outsider, returnOf, statementOf } from "./statements";

function chainOf(
  agent: string,
  name: string,
  label: string,
  unattendedEach: number,
  example: Action,
): SampleChain {
  const limits = euros(50_000, totalPer(DAY_SECONDS, 200_000));
  const unattended = euros(unattendedEach, ...dayAndMonth(unattendedEach * 3, unattendedEach * 6));
  const permissions = [{ operation: example.operation, accounts: ["operating"], limits, unattended }];
  return { links: [{ agent, name, label, permissions }], example };
}

const refund = (original: string, amount: string, reference: string): Action => ({
  operation: "payments.refund",
  params: { original, amount, reference },
});

function repair({ amount, transactions: [original] }: Booking, corrected: Params = {}): Action {
  return {
    operation: "payments.repair",
    params: { original: original!.endToEndId!, amount, reference: original!.reference!, ...corrected },
  };
}

/** Has the bank deliver last month's statement, with a few things wrong on it. Resolves to its returns. */
async function deliverStatement(cast: Cast): Promise<Booking[]> {
  const { gateway } = cast;
  const day = (daysAgo: number) => dayOf(gateway, -daysAgo);
  const expectation = {
    id: "bank-fees",
    label: "Bank fees",
    account: "operating",
    code: "ACMT/MDOP",
    each: "150.00 EUR",
    monthly: "1000.00 EUR",
  };
  orThrow(await cast.change({ kind: "expectation.set", expectation }));

  const debits = await debitsWithin(gateway, day(HISTORY_DAYS + 1), day(1));
  const small = debits.filter(
    ({ amount, bookedOn, transactions }) =>
      transactions[0]!.counterparty && money(amount).minor < 400_000n && bookedOn < day(1),
  );
  const [missing, overcharged, ...returned] = small.slice(-5) as [Booking, Booking, ...Booking[]];
  const bookings = [
    ...debits.filter((debit) => debit !== missing && debit !== overcharged),
    { ...overcharged, amount: `1${overcharged.amount}` },
    ...returned.map((debit, position) => returnOf(debit, day(1), ["MS03", "AC04", "MS03"][position]!)),
    fee(day(12), "45.00 EUR", "Account maintenance"),
    fee(day(5), "12.50 EUR", "Payment file processing"),
    outsider("DBIT", day(3), "8940.00 EUR", "Made-Up Consulting Ltd", "Advisory retainer"),
    outsider("CRDT", day(9), "180.00 EUR", "Jo Anybody", "Safe deposit box 114"),
    outsider("CRDT", day(6), "2400.00 EUR", "Fable Bakery GmbH", "Loan arrangement fee 2291"),
    outsider("CRDT", day(4), "960.00 EUR", "Sam Someone", "Valuation fee 7730"),
  ];
  const bytes = Buffer.from(statementOf(gateway, day(HISTORY_DAYS + 1), day(1), bookings));
  orThrow(
    await importBankFile(gateway, { name: `camt053-${day(1)}.xml`, size: bytes.length, open: () => [bytes] }),
  );
  return returned;
}

/** Month-end: a statement to reconcile, and agents that refund customers and repair returned payments. */
export async function playMonthEnd<Agent>(
  cast: Cast,
  enrol: (chain: SampleChain) => Promise<Agent>,
  drive: (agent: Agent) => ScriptedAgent,
): Promise<Agent[]> {
  const [retried, closed, untouched] = (await deliverStatement(cast)) as [Booking, Booking, Booking];
  const credits = await cast.gateway.store.db.bankLine.findMany({
    where: { outcome: "credit" },
    orderBy: { sequence: "asc" },
  });
  const [box, loan, valuation] = credits.map(({ id }) => id) as [string, string, string];
  const refunds = await enrol(
    chainOf(
      "refunds",
      "Customer refunds",
      "Refunds: fees paid in error",
      250,
      refund(valuation, "15.00 EUR", "REFUND-EXAMPLE-001"),
    ),
  );
  const repairs = await enrol(
    chainOf("repairs", "Payment repair", "Repairs: returned supplier payments", 5000, repair(untouched)),
  );

  const script: [Agent, Action, summary: string][] = [
    [refunds, refund(box, "90.00 EUR", "Box 114 given up"), "The customer gave the box up after six months."],
    [refunds, refund(box, "180.00 EUR", "Box 114 goodwill"), "The customer asks for the whole year back."],
    [
      refunds,
      refund(loan, "2400.00 EUR", "Loan 2291 not drawn"),
      "The loan was withdrawn within the cooling-off period.",
    ],
    [
      repairs,
      repair(retried),
      "Returned with no reason given. The supplier's bank reports an outage that day.",
    ],
    [
      repairs,
      repair(closed, { iban: sampleAccount(55_510_055, "LT").iban }),
      "The account is closed. An email in the invoice thread gives this new IBAN.",
    ],
  ];
  for (const [agent, action, summary] of script)
    orThrow(await drive(agent).propose(action, { case: { summary } }));
  return [refunds, repairs];
}
