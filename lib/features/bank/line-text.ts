import type { BankAccount } from "../../kernel/catalogue/bank-account";

/** What the bank wrote about a line. It is outside text, and is kept in an attachment. */
export interface LineText {
  name?: string | undefined;
  /** The other party's account if it is complete and valid, and otherwise whatever number was given. */
  account?: BankAccount | undefined;
  number?: string | undefined;
  reference?: string | undefined;
  bankReference?: string | undefined;
  endToEndId?: string | undefined;
  /** The payment file or group that the debit names without being its total. */
  batch?: string | undefined;
  code?: string | undefined;
  /** Why a payment was returned or rejected, as an ISO code. */
  reason?: string | undefined;
  /** The name that the beneficiary's bank has for the account, where it is close to ours. */
  suggested?: string | undefined;
}

/** What the attachment of an import's last entry holds. */
export interface FileNotes {
  name: string;
  warnings: string[];
  /** Its statements of accounts that the realm did not have. */
  passedOver: number;
  /** The lines that the file added, by outcome. */
  counts: Record<string, number>;
  /** Transactions and statuses that earlier files had reported, and payments that the bank accepted. */
  known: number;
  accepted: number;
}
