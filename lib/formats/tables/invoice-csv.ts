import { z } from "zod";
import { foldText } from "../../kernel/catalogue/sealed-action";
import { decimalsOf, formatMoney, parseMoney } from "../../kernel/money/money";
import { isRefusal } from "../../kernel/refusal";
import { quoted, type Bytes, type FileProblems } from "../file-problems";
import { typedMoney } from "../typed-money";
import { readCsvTable, type Cells, type CsvTable } from "./csv-table";

const HEADINGS = {
  payee: "payee payeeid supplier supplierid suppliernumber vendor vendorid vendornumber",
  reference: "invoice invoicenumber invoiceno reference",
  amount: "amount amountdue openamount",
  currency: "currency ccy",
  due: "due dueon duedate",
  account: "account accountid from",
};

type Column = keyof typeof HEADINGS;

const INVOICE_TABLE: CsvTable<Column> = {
  holds: "invoices",
  maxRows: 50_000,
  headings: HEADINGS,
  needs: [["payee"], ["reference"], ["amount"], ["due"]],
  needsInWords: 'a "Payee", an "Invoice", an "Amount" and a "Due" column',
};

const MAX_REFERENCE_LENGTH = 140;
const daySchema = z.iso.date();

export interface InvoiceRow {
  row: number;
  payee: string;
  account: string | undefined;
  reference: string;
  amount: string;
  dueOn: string;
}

/** A comma before the last one or two digits can only be a decimal one. */
const withDecimalPoint = (amount: string) =>
  amount.replace(
    /(?<![\d.,])(\d{1,3}(?:[.\s]\d{3}){1,5}|\d{1,16}),(\d\d?)(?![\d.,])/,
    (_all, whole: string, cents: string) => `${whole.replace(/\D/g, "")}.${cents}`,
  );

/** A number whose only separator has three digits after it. Other rows show which separator is the decimal one. */
const UNSURE = /(?<![\d.,])[1-9]\d{0,2}[.,]\d{3}(?![\d.,])/;

/** Dots always put the day first. Slashes before the year may put the month first, so they are not read. */
function dayOf(typed: string): string | undefined {
  const [, day, month, year] = /^(\d\d?)\.(\d\d?)\.(\d{4})$/.exec(typed) ?? [];
  return daySchema.safeParse(
    year ? `${year}-${month!.padStart(2, "0")}-${day!.padStart(2, "0")}` : typed.replaceAll("/", "-"),
  ).data;
}

/** The invoice in a row, or what is wrong with it. */
function invoiceOf(cells: Cells<Column>, row: number): InvoiceRow | string {
  const { payee = "", reference = "", amount: typed = "", due = "", account } = cells;
  if (!reference) return "the invoice number is missing. Remove a row that is no invoice, such as a total";
  if (!foldText(reference) || reference.length > MAX_REFERENCE_LENGTH || /\p{Cc}/u.test(reference))
    return `the invoice number ${quoted(reference)} must be one line with a letter or a digit, of at most ${MAX_REFERENCE_LENGTH} characters`;
  if (/^\d[.,]\d+e\+\d+$/i.test(reference))
    return `a spreadsheet turned the invoice number into ${quoted(reference)}. Format the column as text`;
  const currency = cells.currency?.toUpperCase();
  if (currency && decimalsOf(currency) === undefined)
    return `the currency ${quoted(cells.currency!)} is not an ISO 4217 code, such as EUR`;
  if (!currency && /^[\d\s.,]+$/.test(typed))
    return `the amount ${quoted(typed)} has no currency. Give it after the amount, or in a Currency column`;
  const amount = parseMoney(typedMoney(withDecimalPoint(typed), currency));
  if (isRefusal(amount)) return `the amount ${quoted(typed)}. ${amount.message}`;
  if (amount.minor === 0n) return "the amount is zero. List only what is still to be paid";
  if (currency && currency !== amount.currency)
    return `the amount is in ${amount.currency}, but the currency is ${quoted(currency)}`;
  const dueOn = dayOf(due);
  if (!dueOn) return `the due date ${quoted(due)}. Write it as 2027-03-31 or 31.03.2027`;
  return {
    row,
    payee: payee.toLowerCase(),
    account: account?.toLowerCase(),
    reference,
    amount: formatMoney(amount),
    dueOn,
  };
}

/** Reads a list of open invoices. It may be empty. */
export async function readInvoiceCsv(bytes: Bytes, findings: FileProblems): Promise<InvoiceRow[]> {
  const invoices: InvoiceRow[] = [];
  const unsure: { row: number; typed: string }[] = [];
  let decimalCommaRow: number | undefined;
  await readCsvTable(INVOICE_TABLE, bytes, findings, (cells, row) => {
    const invoice = invoiceOf(cells, row);
    if (typeof invoice === "string") return findings.problem("invalid_row", `Row ${row}: ${invoice}`);
    invoices.push(invoice);
    const typed = cells.amount!;
    if (withDecimalPoint(typed) !== typed) decimalCommaRow ??= row;
    else if (UNSURE.test(typed)) unsure.push({ row, typed });
  });
  for (const { row, typed } of decimalCommaRow ? unsure : []) {
    const doubt = `could be read a thousand times too large or small, since row ${decimalCommaRow} has a decimal comma`;
    findings.problem(
      "invalid_row",
      `Row ${row}: the amount ${quoted(typed)} ${doubt}. Write every amount with a decimal point`,
    );
  }
  return invoices;
}
