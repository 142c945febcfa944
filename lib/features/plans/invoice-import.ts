import type { Gateway } from "../../engine/gateway";
import { FileProblems, quoted, type Bytes } from "../../formats/file-problems";
import { readInvoiceCsv, type InvoiceRow } from "../../formats/tables/invoice-csv";
import { money } from "../../kernel/money/money";
import { spellingOf } from "../../kernel/references/numbers";
import { isRefusal } from "../../kernel/refusal";
import type { RealmState } from "../../kernel/state";
import { importBills, type BillRow } from "../records/import-bills";

type Listed = BillRow & { row: number };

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

/** Makes a list of open invoices the whole ledger. If it has a problem, the ledger stays as it was. */
export async function importInvoices(gateway: Gateway, file: Bytes) {
  const findings = new FileProblems();
  const rows = await readInvoiceCsv(file, findings);
  const invoices = new Map<string, Listed>();
  await gateway.read((state) => {
    for (const row of rows) {
      const account = accountFor(state, row);
      // What makes two payments duplicates makes two rows one invoice, in this file and in the next.
      const id = `${row.payee} ${spellingOf(row.reference)}`;
      const earlier = invoices.get(id);
      if (typeof account !== "string") findings.problem("invalid_row", `Row ${row.row}: ${account.fault}`);
      else if (earlier)
        findings.problem(
          "invalid_row",
          `Row ${row.row}: row ${earlier.row} has the same payee and invoice number`,
        );
      else invoices.set(id, { ...row, number: row.reference, account });
    }
  });
  const { problems, warnings } = findings;
  const counts =
    problems.length > 0 ? undefined : await importBills(gateway, { bills: [...invoices.values()] });
  if (counts && isRefusal(counts)) findings.problem(counts.code, counts.message);
  return { ...(counts && !isRefusal(counts) ? counts : undefined), problems, warnings };
}
