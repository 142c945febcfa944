import type { ExplainedReason } from "../../kernel/refusal";
import { ASK_THE_BANK } from "../syntax";
import { fitOf, headersIn, type Table } from "./header";
import { INVOICE_TABLE } from "./invoice-columns";
import type { Sheet } from "./sheet";

const BANK_STATEMENT: Table<"day" | "amount" | "more" | "bill"> = {
  holds: "bookings",
  maxRows: 0,
  headings: {
    day: "buchungstag buchungsdatum buchung bookingdate postingdate postdate posteddate transactiondate valuedate valuta valutadatum wertstellung boekdatum transactiedatum dateoperation datecomptable fechaoperacion datacontabile date datum fecha",
    amount:
      "amount betrag umsatz bedrag montant importe importo debit debitamount paidout moneyout withdrawals belastung soll",
    more: "verwendungszweck buchungstext description transactiondescription details narrative memo balance runningbalance saldo omschrijving mededelingen libelle concepto descrizione counterparty tegenrekening",
    bill: "invoice invoiceno invoicenumber num rechnung rechnungsnummer vendor supplier lieferant due duedate",
  },
  needs: { day: ["day"], amount: ["amount"], more: ["more"] },
};

/** A bank's own export names parties and accounts too, but is no list of payees, and no two banks write it alike. */
export function asBankStatement(sheets: Sheet[]): ExplainedReason | undefined {
  const [header] = headersIn(BANK_STATEMENT, sheets);
  if (!header || header.lacks.length > 0 || header.columns.includes("bill")) return undefined;
  if (fitOf(INVOICE_TABLE, sheets) === Infinity) return undefined;
  const what = sheets[0]?.name === undefined ? "a bank's CSV statement" : "a bank's statement in a workbook";
  return { code: "wrong_format", message: `This is ${what}. ${ASK_THE_BANK}` };
}
