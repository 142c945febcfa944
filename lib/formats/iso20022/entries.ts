import { formatMoney } from "../../kernel/money/money";
import { quoted, type FileProblems } from "../file-problems";
import { childrenNamed, codeAt, find, textAt, type Element } from "./element";
import {
  accountIn,
  amountIn,
  checkDate,
  dateTextIn,
  dayIn,
  partyNameIn,
  referenceAt,
  remittanceIn,
  requireAmount,
  type WrittenAccount,
} from "./fields";
import { StatementTotals } from "./statement-totals";

export type Direction = "CRDT" | "DBIT";

interface Party {
  name?: string;
  account: WrittenAccount;
}

/** One of the transactions that an entry books. */
export interface EntryDetail {
  endToEndId?: string;
  instructionId?: string;
  messageId?: string;
  groupId?: string;
  /** What this transaction adds to the entry, and what was ordered, where the bank says. */
  amount?: string;
  instructedAmount?: string;
  debtor: Party;
  creditor: Party;
  reference?: string;
  isReturn: boolean;
  returnReason?: string;
}

export interface Statement {
  id: string;
  page?: string;
  /** More pages follow, in other files. */
  isPartial: boolean;
  account: WrittenAccount;
}

/** One movement on an account, from a camt.053 statement or a camt.054 notification. */
export interface Entry {
  type: "entry";
  line: number;
  statement: Statement;
  amount: string;
  direction: Direction;
  /** False for an entry that is only pending, future or for information. */
  isBooked: boolean;
  isReversal: boolean;
  bookedOn?: string;
  bankReference?: string;
  /** The ISO bank transaction code, as in `PMNT/ICDT/ESCT`, or else the bank's own. */
  code?: string;
  text?: string;
  batches: { messageId?: string; groupId?: string }[];
  details: EntryDetail[];
}

function optionalAmount(element: Element | undefined): string | undefined {
  const amount = element && amountIn(element);
  return typeof amount === "object" ? formatMoney(amount) : undefined;
}

function detailOf(transaction: Element): EntryDetail {
  const references = find(transaction, "Refs");
  const parties = find(transaction, "RltdPties");
  const party = (role: string) => ({
    name: partyNameIn(find(parties, role)),
    account: accountIn(find(parties, `${role}Acct`), find(transaction, "RltdAgts", `${role}Agt`)),
  });
  return {
    endToEndId: referenceAt(references, "EndToEndId"),
    instructionId: referenceAt(references, "InstrId"),
    messageId: referenceAt(references, "MsgId"),
    groupId: referenceAt(references, "PmtInfId"),
    amount: optionalAmount(find(transaction, "Amt") ?? find(transaction, "AmtDtls", "TxAmt", "Amt")),
    instructedAmount: optionalAmount(find(transaction, "AmtDtls", "InstdAmt", "Amt")),
    debtor: party("Dbtr"),
    creditor: party("Cdtr"),
    reference: remittanceIn(transaction) ?? textAt(transaction, "AddtlTxInf"),
    isReturn: find(transaction, "RtrInf") !== undefined,
    returnReason: codeAt(transaction, "RtrInf", "Rsn"),
  };
}

function transactionCodeOf(entry: Element): string | undefined {
  const domain = find(entry, "BkTxCd", "Domn");
  if (!domain) return textAt(entry, "BkTxCd", "Prtry", "Cd");
  return [textAt(domain, "Cd"), textAt(domain, "Fmly", "Cd"), textAt(domain, "Fmly", "SubFmlyCd")].join("/");
}

function statementOf(element: Element): Statement {
  const header = find(element.parent, "GrpHdr");
  const account = find(element, "Acct");
  const paging = find(element, "StmtPgntn") ?? find(header, "MsgPgntn");
  return {
    id: textAt(element, "Id") ?? textAt(header, "MsgId") ?? "",
    page: textAt(paging, "PgNb"),
    isPartial: /^(false|0)$/i.test(textAt(paging, "LastPgInd") ?? ""),
    account: accountIn(account, find(account, "Svcr")),
  };
}

/** A statement's last word, after its entries. */
export interface StatementEnd {
  type: "statement";
  statement: Statement;
  /** The days that it covers, where it says or shows. */
  from?: string;
  to?: string;
}

/** Reads a camt.053 or camt.054 message. */
export function entryReader(emit: (record: Entry | StatementEnd) => void, findings: FileProblems) {
  let statement: Statement | undefined;
  let totals = new StatementTotals();
  let details: EntryDetail[] = [];

  function readEntry(entry: Element) {
    const { line, parent } = entry;
    const own = details;
    details = [];
    statement ??= statementOf(parent!);
    const written = amountIn(find(entry, "Amt"), textAt(parent, "Acct", "Ccy"));
    const amount = requireAmount(entry, written, findings);
    const direction = textAt(entry, "CdtDbtInd")?.toUpperCase() ?? "";
    if (direction !== "CRDT" && direction !== "DBIT")
      return findings.problem(
        "invalid_direction",
        `Line ${line}: the entry's CdtDbtInd is ${quoted(direction)}, not CRDT or DBIT`,
      );
    if (!amount) return;
    // An unknown status counts as booked: a debit must never drop out of sight.
    const isBooked = !/^(PDNG|INFO|FUTR)$/i.test(codeAt(entry, "Sts") ?? "");
    const date = [find(entry, "BookgDt"), find(entry, "ValDt")].find(dateTextIn);
    checkDate(date, findings);
    const bookedOn = dayIn(date);
    totals.add(amount, direction, isBooked, bookedOn);
    emit({
      type: "entry",
      line,
      statement,
      amount: formatMoney(amount),
      direction,
      isBooked,
      isReversal: /^(true|1)$/i.test(textAt(entry, "RvslInd") ?? ""),
      bookedOn,
      bankReference: referenceAt(entry, "AcctSvcrRef"),
      code: transactionCodeOf(entry),
      text: textAt(entry, "AddtlNtryInf"),
      batches: childrenNamed(entry, "NtryDtls")
        .flatMap((block) => childrenNamed(block, "Btch"))
        .map((batch) => ({
          messageId: referenceAt(batch, "MsgId"),
          groupId: referenceAt(batch, "PmtInfId"),
        })),
      details: own,
    });
  }

  function closeStatement(element: Element) {
    statement ??= statementOf(element);
    if (!statement.account.iban && !statement.account.number)
      findings.problem(
        "no_account",
        `Line ${element.line}: the statement names no account before its entries`,
      );
    totals.check(element, findings);
    emit({ type: "statement", statement, ...totals.period(element) });
    statement = undefined;
    totals = new StatementTotals();
  }

  return {
    TxDtls: (transaction: Element) => void details.push(detailOf(transaction)),
    Ntry: readEntry,
    Stmt: closeStatement,
    Ntfctn: closeStatement,
  };
}
