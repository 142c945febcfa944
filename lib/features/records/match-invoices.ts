import type { Gateway } from "../../engine/gateway";
import { takingTurns } from "../../engine/in-turns";
import { quoted, type FileProblems } from "../../formats/file-problems";
import { skip, type ListedInvoice, type SkippedRow } from "../../formats/tables/invoice-bills";
import { money } from "../../kernel/money/money";
import { spellingOf } from "../../kernel/references/numbers";
import type { RealmState } from "../../kernel/state";
import { payeesByName } from "../payees/payees-by-name";
import type { BillRow } from "./log-bills";

export type MatchedBill = BillRow & { row: number };
type IdsByName = (name: string) => string[];

/** Names match but for case, accents and punctuation. A near miss may be another company. */
function payeeFor({ payees }: RealmState, named: IdsByName, invoice: ListedInvoice): string | SkippedRow {
  const { row, number, payee = "", payeeId = "" } = invoice;
  const namesakes = named(payee).filter((id) => payees.has(id));
  const id = [payeeId, payee].map((text) => text.toLowerCase()).find((text) => payees.has(text));
  const leftOut = `${quoted(number)} is left out, since`;
  if (id && id === payeeId.toLowerCase() && namesakes.length > 0 && !namesakes.includes(id))
    return skip(
      "payee_ambiguous",
      row,
      `${leftOut} the id ${quoted(id)} and the name ${quoted(payee)} are different payees`,
    );
  if (!id && namesakes.length > 1)
    return skip(
      "payee_ambiguous",
      row,
      `${leftOut} several payees are called ${quoted(payee)}. Say which in a "Payee id" column`,
    );
  return (
    id ??
    namesakes[0] ??
    skip(
      "payee_unknown",
      row,
      `${leftOut} no registered payee has the name or id ${quoted(payee || payeeId)}`,
    )
  );
}

/** The account that pays an invoice, or what is wrong with its row. */
function accountFor(
  { accounts }: RealmState,
  amount: string,
  id: string | undefined,
): string | { fault: string } {
  const { currency } = money(amount);
  if (id !== undefined)
    return accounts.get(id)?.currency === currency
      ? id
      : { fault: `no account in ${currency} has the id ${quoted(id)}` };
  const [only, another] = [...accounts.values()].filter((account) => account.currency === currency);
  if (!only) return { fault: `the realm has no account in ${currency}` };
  return another
    ? {
        fault: `several accounts are in ${currency}. Say which in an Account column, or for the whole file (--account)`,
      }
    : only.id;
}

/** Finds each invoice's payee and paying account. `usual` pays those in its currency that name none. */
export async function matchInvoices(
  gateway: Gateway,
  invoices: ListedInvoice[],
  usual: string | undefined,
  findings: FileProblems,
) {
  const named = await payeesByName(
    gateway,
    invoices.map(({ payee = "" }) => payee),
  );
  const bills = new Map<string, MatchedBill>();
  const skipped: SkippedRow[] = [];
  const state = await gateway.read((current) => current);
  const giveWay = takingTurns();
  const usualAccount = state.accounts.get(usual ?? "");
  if (usual && !usualAccount) {
    findings.problem("invalid_row", `No account has the id ${quoted(usual)}`);
    return { bills: [], skipped };
  }
  // In most exports, "Account" is the account in the books.
  const namesAccounts = invoices.some(({ account = "" }) => state.accounts.has(account.toLowerCase()));
  if (!namesAccounts && invoices.some(({ account }) => account))
    findings.warn(
      "unused_column",
      "The Account column names none of the realm's accounts, and is not imported",
    );
  for (const invoice of invoices) {
    await giveWay();
    const { row, number, amount, total, dueOn } = invoice;
    const payee = payeeFor(state, named, invoice);
    if (typeof payee !== "string") {
      skipped.push(payee);
      continue;
    }
    const fallback = usualAccount?.currency === money(amount).currency ? usual : undefined;
    const account = accountFor(
      state,
      amount,
      (namesAccounts ? invoice.account?.toLowerCase() : undefined) ?? fallback,
    );
    const key = `${payee} ${spellingOf(number)}`;
    const earlier = bills.get(key);
    if (typeof account !== "string") findings.problem("invalid_row", `Row ${row}: ${account.fault}`);
    else if (earlier)
      findings.problem("invalid_row", `Row ${row}: row ${earlier.row} has the same payee and invoice number`);
    else bills.set(key, { row, payee, account, number, amount, total, dueOn });
  }
  if (invoices.length > 0 && skipped.length === invoices.length)
    findings.problem(
      "payee_unknown",
      "None of the file's payees is known, so importing it would empty the ledger",
    );
  return { bills: [...bills.values()], skipped };
}
