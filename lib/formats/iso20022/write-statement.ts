import type { BankAccount, PayeeDetails } from "../../kernel/catalogue/bank-account";
import { formatMoney, money } from "../../kernel/money/money";
import type { Direction } from "../statements/entry";
import {
  accountMarkup,
  amountLeaf,
  bankMarkup,
  branch,
  documentOf,
  leaf,
  namespaceOf,
  partyMarkup,
} from "./markup";

interface BookedTransaction {
  endToEndId?: string;
  amount?: string;
  counterparty?: PayeeDetails;
  reference?: string;
  returnReason?: string;
}

export interface Booking {
  bankReference?: string;
  amount: string;
  direction: Direction;
  bookedOn: string;
  /** Domain, family and sub-family, as in `PMNT/ICDT/ESCT`. */
  code: string;
  text?: string;
  groupId?: string;
  transactions: BookedTransaction[];
}

interface StatementFile {
  id: string;
  createdAtMs: number;
  account: BankAccount;
  from: string;
  to: string;
  openingBalance: string;
  bookings: Booking[];
}

function transactionMarkup(transaction: BookedTransaction, direction: Direction) {
  const { endToEndId, amount, counterparty, reference, returnReason } = transaction;
  // A return keeps the roles of the payment that it undoes.
  const role = direction === "DBIT" || returnReason ? "Cdtr" : "Dbtr";
  const bank = counterparty && bankMarkup(counterparty.account, "BICFI");
  return branch(
    "TxDtls",
    branch("Refs", leaf("EndToEndId", endToEndId)),
    amount !== undefined && amountLeaf("Amt", amount),
    counterparty &&
      branch(
        "RltdPties",
        partyMarkup(`${role}/Pty`, counterparty),
        accountMarkup(`${role}Acct`, counterparty.account),
      ),
    branch(`RltdAgts/${role}Agt/FinInstnId`, bank),
    branch("RmtInf", leaf("Ustrd", reference)),
    branch("RtrInf/Rsn", leaf("Cd", returnReason)),
  );
}

export function bookingMarkup(booking: Booking) {
  const [domain, family, subFamily] = booking.code.split("/");
  return branch(
    "Ntry",
    amountLeaf("Amt", booking.amount),
    leaf("CdtDbtInd", booking.direction),
    branch("Sts", leaf("Cd", "BOOK")),
    branch("BookgDt", leaf("Dt", booking.bookedOn)),
    leaf("AcctSvcrRef", booking.bankReference),
    branch(
      "BkTxCd/Domn",
      leaf("Cd", domain),
      branch("Fmly", leaf("Cd", family), leaf("SubFmlyCd", subFamily)),
    ),
    branch(
      "NtryDtls",
      branch("Btch", leaf("PmtInfId", booking.groupId)),
      booking.transactions.map((transaction) => transactionMarkup(transaction, booking.direction)),
    ),
    leaf("AddtlNtryInf", booking.text),
  );
}

function balanceMarkup(type: string, minor: bigint, currency: string, day: string) {
  return branch(
    "Bal",
    branch("Tp/CdOrPrtry", leaf("Cd", type)),
    amountLeaf("Amt", formatMoney({ minor: minor < 0n ? -minor : minor, currency })),
    leaf("CdtDbtInd", minor < 0n ? "DBIT" : "CRDT"),
    branch("Dt", leaf("Dt", day)),
  );
}

/** A camt.053.001.08 statement, as the sandbox bank issues it. */
export function writeStatement({
  id,
  createdAtMs,
  account,
  from,
  to,
  openingBalance,
  bookings,
}: StatementFile) {
  const { minor: opening, currency } = money(openingBalance);
  const closing = bookings.reduce(
    (balance, { amount, direction }) => balance + money(amount).minor * (direction === "CRDT" ? 1n : -1n),
    opening,
  );
  const header = branch("GrpHdr", leaf("MsgId", id), leaf("CreDtTm", new Date(createdAtMs).toISOString()));
  const statement = branch(
    "Stmt",
    leaf("Id", id),
    branch("FrToDt", leaf("FrDtTm", `${from}T00:00:00`), leaf("ToDtTm", `${to}T23:59:59`)),
    accountMarkup("Acct", account),
    balanceMarkup("OPBD", opening, currency, from),
    balanceMarkup("CLBD", closing, currency, to),
    bookings.map(bookingMarkup),
  );
  return documentOf(namespaceOf("camt.053.001.08"), branch("BkToCstmrStmt", header, statement));
}
