import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Gateway } from "../engine/gateway";
import { writeTransfers } from "../formats/iso20022/write-transfers";
import { BANK_NAME, SUPPLIERS } from "./sample-bank";
import { sampleAccount } from "./set-up";
import { dayOf, debitsWithin, fee, OPERATING, outsider, statementOf } from "./statements";

function paymentRun(gateway: Gateway): string {
  const payments = SUPPLIERS.slice(0, 3).map(({ name, account, usualEuros }, position) => ({
    id: `RUN-EXAMPLE-${position + 1}`,
    debtor: { name: BANK_NAME, account: OPERATING },
    creditor: { name, account },
    amount: `${usualEuros}.00 EUR`,
    reference: `INV-RUN-${701 + position}`,
    executeOn: dayOf(gateway, 7),
  }));
  return writeTransfers({
    version: "pain.001.001.09",
    messageId: "RUN-EXAMPLE",
    createdAtMs: gateway.now(),
    payments,
  });
}

const PAYEES = [
  "Name;IBAN;Town;Country;Groups",
  `Fictive Florists;${sampleAccount(6_100_001).iban};Bonn;DE;suppliers`,
  `Pretend Translations B.V.;${sampleAccount(6_100_002, "NL").iban};Utrecht;NL;suppliers`,
  `${SUPPLIERS[0]!.name};${sampleAccount(4_100_200).iban};;;`,
];

/** Writes files for a visitor to import: today's statement, a payment run and a list of payees. */
export async function writeSampleFiles(gateway: Gateway, folder: string): Promise<void> {
  const today = dayOf(gateway);
  const bookings = [
    ...(await debitsWithin(gateway, today, today)),
    fee(today, "18.00 EUR", "Express transfer"),
    outsider("DBIT", today, "27500.00 EUR", "Phantom Holdings Ltd", "Urgent: as discussed"),
  ];
  const files = {
    "statement.xml": statementOf(gateway, today, today, bookings),
    "payment-run.xml": paymentRun(gateway),
    "payees.csv": `${PAYEES.join("\n")}\n`,
  };
  mkdirSync(join(folder, "samples"), { recursive: true });
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, "samples", name), content);
}
