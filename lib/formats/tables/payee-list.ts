import { accountKey, payeeDetailsSchema, type PayeeDetails } from "../../kernel/catalogue/bank-account";
import { FileProblems, quoted, type Bytes } from "../file-problems";
import { countryCodeOf } from "./country-names";
import { openSheets } from "./open-sheets";
import { PAYEE_TABLE, type Column } from "./payee-columns";
import type { Sheet } from "./sheet";
import { findHeader, rowsBelow, type Cells } from "./table";

export interface PayeeRow {
  /** As a spreadsheet numbers it. */
  row: number;
  id?: string;
  groups: string[];
  details: PayeeDetails;
}

function accountOf({ name = "", iban, bic, routingNumber, sortCode, accountNumber = "" }: Cells<Column>) {
  const international = iban ?? (/^[a-z]{2}\s*\d\d/i.test(accountNumber) ? accountNumber : undefined);
  if (!iban && routingNumber && sortCode) return "it has both a routing number and a sort code";
  if (!iban && routingNumber) return { scheme: "us", routingNumber, accountNumber };
  if (!iban && sortCode) return { scheme: "uk", sortCode, accountNumber };
  if (international) return { scheme: "iban", iban: international, ...(bic && { bic }) };
  return `${quoted(name)} has no account. Give an IBAN, or an account number with a routing number or a sort code. Remove a row that is no payee`;
}

/** The payee in a row, or what is wrong with it. */
function detailsOf(cells: Cells<Column>): PayeeDetails | string {
  const { name = "", street, building, postCode, town, region, accountNumber, iban, email } = cells;
  const country = cells.country && countryCodeOf(cells.country);
  if (!iban && accountNumber && /^\d+([.,]\d+|([.,]\d+)?e\+?\d{1,2})$/i.test(accountNumber))
    return `a spreadsheet turned the account number into ${quoted(accountNumber)}. Format the column as text`;
  const account = accountOf(cells);
  if (typeof account === "string") return account;
  const parts = Object.entries({ street, building, postCode, town, region, country }).filter(
    ([, part]) => part,
  );
  // A country alone is no address, and the account already says where it is held.
  const hasAddress = parts.some(([part]) => part !== "country");
  const address = hasAddress && { address: { town: "", country: "", ...Object.fromEntries(parts) } };
  const parsed = payeeDetailsSchema.safeParse({ name, account, ...address, ...(email && { email }) });
  if (parsed.success) return parsed.data;
  const { path, message } = parsed.error.issues[0]!;
  const column = path.at(-1) as Column;
  return `${column} ${quoted(cells[column] ?? "")}. ${message}`;
}

/** The one reader of payee lists. */
export function payeesIn(sheets: Sheet[]) {
  const findings = new FileProblems();
  const payees: PayeeRow[] = [];
  const byAccount = new Map<string, PayeeRow>();

  const header = findHeader(PAYEE_TABLE, sheets, findings);
  (header ? rowsBelow(header, PAYEE_TABLE, findings) : []).forEach(({ cells, row }) => {
    const details = detailsOf(cells);
    if (typeof details === "string") return findings.problem("invalid_row", `Row ${row}: ${details}`);
    const groups = (cells.groups?.toLowerCase().split(/[,;|]/) ?? []).map((group) => group.trim());
    const payee = { row, id: cells.id, groups: groups.filter(Boolean), details };
    const earlier = byAccount.get(accountKey(details.account));
    if (earlier && JSON.stringify({ ...earlier, row }) === JSON.stringify(payee))
      return findings.warn("repeated_row", `Row ${row} repeats row ${earlier.row}, and is imported once`);
    if (earlier) findings.warn("shared_account", `Rows ${earlier.row} and ${row} have the same account`);
    byAccount.set(accountKey(details.account), payee);
    payees.push(payee);
  });
  if (payees.length + findings.problems.length === 0)
    findings.problem("empty", "The file has a header but no payees");
  return { payees, problems: findings.problems, warnings: findings.warnings };
}

export async function readPayeeList(bytes: Bytes): Promise<ReturnType<typeof payeesIn>> {
  const sheets = await openSheets(bytes);
  return Array.isArray(sheets) ? payeesIn(sheets) : { payees: [], problems: [sheets], warnings: [] };
}
