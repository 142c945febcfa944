import type { Entry, Statement } from "../../formats/iso20022/entries";
import type { WrittenAccount } from "../../formats/iso20022/fields";
import { meansDuplicate } from "../../formats/iso20022/statuses";
import { checkAccount } from "../../formats/iso20022/written-account";
import { transactionCodeSchema, type BankLine } from "../../kernel/bank/bank-line";
import { accountKey } from "../../kernel/catalogue/bank-account";
import type { Tagger } from "../../kernel/crypto/tag";
import { isRefusal } from "../../kernel/refusal";
import type { LineText } from "./line-text";
import type { Part } from "./split-entry";

export interface SealedLine {
  account: string;
  line: BankLine;
  text: LineText;
}

const cut = (text: string | undefined, length: number) => text?.slice(0, length).toWellFormed();

/** ISO's sub-families for a transfer, direct debit, cheque or card payment that is undone. */
const UNDOING = /\/(RRTN|ARET|RPCR|UPDD|PRDD|RCDD|UPCQ|UPCT)$/;

/** A payer chooses the id and the text of a credit, so only what the bank marks as a return is one. */
export function isReturned({ isReversal, code = "" }: Entry, detail?: Part["detail"]): boolean {
  return isReversal || detail?.isReturn === true || UNDOING.test(code);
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

/**
 * Makes tags that name a booking alike in a notification, a statement and that statement sent again.
 * Bookings that cannot be told apart are numbered, so that two equal debits stay two.
 */
export function bookingTagger(tag: Tagger) {
  const seen = new Map<string, number>();
  let current: Statement | undefined;
  return (entry: Entry, account: string): string => {
    const { statement, bookedOn, direction, amount, bankReference, details, text } = entry;
    if (statement !== current) seen.clear();
    current = statement;
    const transactions = () => details.map(({ endToEndId, reference }) => endToEndId ?? reference);
    // Without the bank's own reference, two pages of one statement can hold bookings that look the same.
    const identity = bankReference ?? [
      Number(statement.page ?? 1),
      transactions(),
      details.length ? "" : text,
    ];
    const alike = tag(JSON.stringify([account, bookedOn ?? statement.id, direction, amount, identity]));
    const earlier = seen.get(alike) ?? 0;
    seen.set(alike, earlier + 1);
    return earlier === 0 ? alike : tag(`${alike} ${earlier}`);
  };
}

/** What the log holds of an entry's parts. `today` stands in for a booking date that the bank left out. */
export function sealParts(
  tag: Tagger,
  entry: Entry,
  parts: Part[],
  { account, booking, today }: { account: string; booking: string; today: string },
): SealedLine[] {
  const { direction, bookedOn: day = today } = entry;
  const code = transactionCodeSchema.safeParse(entry.code).data;
  return parts.map(({ amount, intent, batchTotal, detail }, part) => {
    const isReturn = isReturned(entry, detail);
    const isPlainCredit = direction === "CRDT" && !isReturn;
    const party = otherParty(entry, detail, isReturn);
    const checked = party && checkAccount(party.account);
    const valid = isRefusal(checked) ? undefined : checked;
    const instructed = detail?.instructedAmount;
    const line: BankLine = {
      booking,
      part,
      parts: parts.length,
      direction,
      amount,
      instructed: instructed === amount ? undefined : instructed,
      day,
      code,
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
      reference: cut(detail?.reference ?? entry.text, 500),
      bankReference: cut(entry.bankReference, 50),
      code: cut(entry.code, 50),
      reason: cut(detail?.returnReason, 35),
    };
    return { account, line, text };
  });
}
