import type { Gateway } from "../../engine/gateway";
import { FileProblems, quoted, type Bytes } from "../../formats/file-problems";
import { readInvoiceCsv, type InvoiceRow } from "../../formats/tables/invoice-csv";
import { foldText } from "../../kernel/catalogue/sealed-action";
import { money } from "../../kernel/money/money";
import type { RealmState } from "../../kernel/state";
import { replaceLedger, type LedgerInvoice } from "./ledger";

type Listed = LedgerInvoice & { row: number };

/** The account that pays an invoice, or what is wrong with its row. */
function accountFor({ payees, accounts }: RealmState, row: InvoiceRow): string | { fault: string } {
  if (!payees.has(row.payee)) return { fault: `no registered payee has the id ${quoted(row.payee)}` };
  const { currency } = money(row.amount);
  if (row.account !== undefined) {
    return accounts.get(row.account)?.currency === currency
      ? row.account
      : { fault: `no account in ${currency} has the id ${quoted(row.account)}` };
  }
  const [only, another] = [...accounts.values()].filter((account) => account.currency === currency);
  if (!only) return { fault: `the realm has no account in ${currency}` };
  return another ? { fault: `several accounts are in ${currency}. Say which in an Account column` } : only.id;
}

/** The same for two rows that differ only by the zeros before an invoice number. */
const unpadded = ({ payee, amount, reference }: Pick<InvoiceRow, "payee" | "amount" | "reference">) =>
  `${payee} ${amount} ${reference.replace(/^0+(?=\d+$)/, "")}`;

/** A spreadsheet drops such zeros. The invoice would count as a new one, and so as unpaid and unreserved. */
async function checkZeros(gateway: Gateway, invoices: Map<string, Listed>, findings: FileProblems) {
  const ledger = await gateway.store.db.ledgerInvoice.findMany({
    where: { realm: gateway.id, folded: { gte: "0", lt: "A" } },
    select: { id: true, payee: true, amount: true, reference: true },
  });
  const known = new Set(ledger.map(({ id }) => id));
  const leaving = new Map(
    ledger.filter(({ id }) => !invoices.has(id)).map((invoice) => [unpadded(invoice), invoice.reference]),
  );
  for (const invoice of invoices.values()) {
    const was = known.has(invoice.id) ? undefined : leaving.get(unpadded(invoice));
    if (was === undefined || was === invoice.reference) continue;
    const fault = `the ledger has the invoice ${quoted(invoice.reference)} as ${quoted(was)}, and a payment of one would not count for the other`;
    findings.problem(
      "invalid_row",
      `Row ${invoice.row}: ${fault}. Write it as before, in a column formatted as text`,
    );
  }
}

/** Makes a list of open invoices the whole ledger. If it has a problem, the ledger stays as it was. */
export async function importInvoices(gateway: Gateway, file: Bytes) {
  const findings = new FileProblems();
  const rows = await readInvoiceCsv(file, findings);
  const invoices = new Map<string, Listed>();
  await gateway.read((state) => {
    for (const row of rows) {
      const account = accountFor(state, row);
      // What makes two payments duplicates makes two rows one invoice, in this file and in the next.
      const id = gateway.crypto.digest(`${row.payee} ${foldText(row.reference)}`).slice(0, 32);
      const earlier = invoices.get(id);
      if (typeof account !== "string") findings.problem("invalid_row", `Row ${row.row}: ${account.fault}`);
      else if (earlier)
        findings.problem(
          "invalid_row",
          `Row ${row.row}: row ${earlier.row} has the same payee and invoice number`,
        );
      else invoices.set(id, { ...row, id, account });
    }
  });
  await checkZeros(gateway, invoices, findings);
  const { problems, warnings } = findings;
  const counts = problems.length > 0 ? undefined : await replaceLedger(gateway, [...invoices.values()]);
  return { ...counts, problems, warnings };
}
