import type { WrittenAccount } from "../../formats/iso20022/fields";
import { meansDuplicate } from "../../formats/iso20022/statuses";
import { checkAccount } from "../../formats/iso20022/written-account";
import type { Entry } from "../../formats/statements/entry";
import { transactionCodeSchema, type BankLine } from "../../kernel/bank/bank-line";
import { accountKey } from "../../kernel/catalogue/bank-account";
import type { Tagger } from "../../kernel/crypto/tag";
import { isRefusal } from "../../kernel/refusal";
import type { LineText } from "./line-text";
import type { Part } from "./split-entry";

/** One transaction as the log would hold it, before it is known which booking it belongs to. */
export interface Transaction {
  line: Omit<BankLine, "booking" | "part" | "parts">;
  text: LineText;
}

export interface SealedLine {
  line: BankLine;
  text: LineText;
}

/** A debit that takes a credit back. */
export const isRecall = ({ line }: Transaction) =>
  line.direction === "DBIT" && line.isReturn === true && !line.intent;

export const numbered = (booking: string, lines: Transaction[]): SealedLine[] =>
  lines.map(({ line, text }, part) => ({ line: { booking, part, parts: lines.length, ...line }, text }));

/** ISO's code for a bank's fees, so that one expected debit covers them however the bank books them. */
export const CHARGE_CODE = "ACMT/MDOP/CHRG";

const cut = (text: string | undefined, length: number) => text?.slice(0, length).toWellFormed();

/** ISO's sub-families for a transfer, direct debit, cheque or card payment that is undone. */
const UNDOING = /\/(RRTN|ARET|RPCR|UPDD|PRDD|RCDD|UPCQ|UPCT)$/;

/** A payer chooses the id and the text of a credit, so only what the bank marks as a return is one. */
function isReturned({ isReversal, code = "" }: Entry, detail?: Part["detail"]): boolean {
  return isReversal || detail?.isReturn === true || UNDOING.test(code) || UNDOING.test(detail?.code ?? "");
}

function otherParty({ direction, statement }: Entry, detail: Part["detail"], isReturn: boolean) {
  if (!detail) return undefined;
  const { debtor, creditor } = detail;
  const [other, own] = direction === "CRDT" ? [debtor, creditor] : [creditor, debtor];
  // A return keeps the roles of the payment that it undoes, though not at every bank.
  const written = ({ iban, number }: WrittenAccount) => iban ?? number;
  const number = written(own.account);
  const keepsRoles = number ? number !== written(statement.account) : own.name && !written(other.account);
  return isReturn && keepsRoles ? own : other;
}

/** What an entry says of its direction and kind is not true of a part that was set off against it. */
const setOffIn = (entry: Entry, detail: Part["detail"]): Entry => ({
  ...entry,
  direction: entry.direction === "DBIT" ? "CRDT" : "DBIT",
  code: detail?.code,
  isReversal: false,
});

/** What the log holds of an entry's parts. `today` stands in where the bank gives no date at all. */
export function sealParts(tag: Tagger, whole: Entry, parts: Part[], today: string): Transaction[] {
  const { statement, bookedOn: day = statement.createdOn ?? today } = whole;
  return parts.map(({ amount, intent, batch, batchTotal, detail, isCharge, isSetOff }) => {
    const entry = isSetOff ? setOffIn(whole, detail) : whole;
    const { direction } = entry;
    const code = isCharge ? CHARGE_CODE : detail?.isCharge && !intent ? detail.code : entry.code;
    const isReturn = !isCharge && isReturned(entry, detail);
    const isPlainCredit = direction === "CRDT" && !isReturn;
    const party = otherParty(entry, detail, isReturn);
    const checked =
      (party?.account.iban ?? party?.account.number) === undefined ? undefined : checkAccount(party!.account);
    const valid = isRefusal(checked) ? undefined : checked;
    const instructed = detail?.instructedAmount;
    const line: Transaction["line"] = {
      direction,
      amount,
      instructed: instructed === amount ? undefined : instructed,
      day,
      code: transactionCodeSchema.safeParse(code).data,
      counterparty: valid && tag(accountKey(valid)),
      intent: isPlainCredit ? undefined : intent,
      batchTotal,
      isReturn: isReturn || undefined,
      isOfCopy: (direction === "CRDT" && meansDuplicate(detail?.returnReason)) || undefined,
    };
    const text: LineText = {
      name: cut(party?.name, 140),
      account: valid,
      number: valid ? undefined : cut(party?.account.iban ?? party?.account.number, 50),
      reference: isCharge ? "Charges" : cut(detail?.reference ?? entry.text, 500),
      bankReference: cut(entry.bankReference, 50),
      endToEndId: cut(detail?.endToEndId, 50),
      batch,
      code: cut(code, 50),
      reason: cut(detail?.returnReason, 35),
    };
    return { line, text };
  });
}
