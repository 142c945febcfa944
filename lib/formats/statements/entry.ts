import type { WrittenAccount } from "../iso20022/fields";

// What a statement says, whichever format it came in.

export type Direction = "CRDT" | "DBIT";

export type StatementFormat = "camt.052" | "camt.053" | "camt.054" | "mt940" | "bai2";

interface Party {
  name?: string;
  account: WrittenAccount;
}

/** A fee that the bank lists with an amount. Older formats do not say whether the amount includes it. */
export interface Charge {
  amount: string;
  isIncluded?: boolean;
}

/** One of the transactions that an entry books. */
export interface EntryDetail {
  endToEndId?: string;
  instructionId?: string;
  messageId?: string;
  groupId?: string;
  mandateId?: string;
  /** Where the bank gives them for the transaction, and not only for its entry. */
  direction?: string;
  code?: string;
  isCharge?: boolean;
  /** What this transaction adds to the entry, and what was ordered, where the bank says. */
  amount?: string;
  instructedAmount?: string;
  charges?: Charge[];
  debtor: Party;
  creditor: Party;
  reference?: string;
  /** Its other references and texts, to which a bank may have moved an id. */
  remarks?: string[];
  isReturn: boolean;
  returnReason?: string;
}

export interface Statement {
  format: StatementFormat;
  /** A notification or a report during the day. Unlike a statement, it need not hold every booking. */
  isInterim: boolean;
  /** Tells the messages in one file apart. */
  message: string;
  id: string;
  page?: string;
  /** More pages follow, in other files. */
  isPartial: boolean;
  account: WrittenAccount;
  currency?: string;
  createdOn?: string;
}

/** One movement on an account. */
export interface Entry {
  type: "entry";
  line: number;
  statement: Statement;
  amount: string;
  direction: Direction;
  /** False for an entry that is only pending, future or for information. */
  isBooked: boolean;
  isReversal: boolean;
  /** The bank's code says that it is a fee. */
  isCharge: boolean;
  bookedOn?: string;
  bankReference?: string;
  /** Its reference within the statement, in which some banks repeat the payer's id. */
  entryReference?: string;
  /** The ISO bank transaction code, as in `PMNT/ICDT/ESCT`, or else the format's or the bank's own. */
  code?: string;
  text?: string;
  charges?: Charge[];
  batches: { messageId?: string; groupId?: string }[];
  details: EntryDetail[];
}

/** A statement's last word, after its entries. */
export interface StatementEnd {
  type: "statement";
  statement: Statement;
  /** The days that it covers, where it says or shows. */
  from?: string;
  to?: string;
  opening?: string;
  closing?: string;
}

export type EmitEntry = (record: Entry | StatementEnd) => void;

/** The one transaction of an entry in a format that names only the other party. */
export function detailWith(direction: Direction, other: Party, said: Partial<EntryDetail>): EntryDetail {
  const own = { account: {} };
  const [debtor, creditor] = direction === "DBIT" ? [own, other] : [other, own];
  return { isReturn: false, ...said, debtor, creditor };
}
