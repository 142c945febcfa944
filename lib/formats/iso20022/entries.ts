import { formatMoney, type Money } from "../../kernel/money/money";
import { quoted, type FileProblems } from "../file-problems";
import type { Charge, EmitEntry, EntryDetail, Statement } from "../statements/entry";
import { StatementTotals, type Declared } from "../statements/totals";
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
} from "./fields";

/** ISO's sub-families for fees, commissions and interest, and SWIFT's and BAI's codes for them. */
const CHARGE = /\/(CHRG|FEES|COMM|COMT|COME|COMI|INTR)$|^[NF]?(CHG|COM)\b/i;

function optionalAmount(element: Element | undefined): string | undefined {
  const amount = element && amountIn(element);
  return typeof amount === "object" ? formatMoney(amount) : undefined;
}

/** Version 2 repeats `Chrgs`. Later ones give it records, or only a total. */
function chargesIn(element: Element): Charge[] | undefined {
  const blocks = childrenNamed(element, "Chrgs");
  if (blocks.length === 0) return undefined;
  return blocks
    .flatMap((block) => (find(block, "Rcrd") ? childrenNamed(block, "Rcrd") : block))
    .flatMap((record) => {
      const amount = optionalAmount(find(record, "Amt") ?? find(record, "TtlChrgsAndTaxAmt"));
      const included = textAt(record, "ChrgInclInd");
      if (!amount || textAt(record, "CdtDbtInd") === "CRDT") return [];
      return { amount, isIncluded: included === undefined ? undefined : /^(true|1)$/i.test(included) };
    });
}

function remarksIn(transaction: Element): string[] {
  const references = find(transaction, "Refs");
  const blocks = childrenNamed(find(transaction, "RmtInf"), "Strd");
  return [
    textAt(references, "TxId"),
    textAt(references, "AcctOwnrTxId"),
    ...childrenNamed(references, "Prtry").map((own) => textAt(own, "Ref")),
    ...blocks.map((block) =>
      childrenNamed(block, "AddtlRmtInf")
        .map((line) => line.text)
        .join(" "),
    ),
    textAt(transaction, "AddtlTxInf"),
    childrenNamed(find(transaction, "RtrInf"), "AddtlInf")
      .map((line) => line.text)
      .join(" "),
  ].filter((text): text is string => Boolean(text));
}

function detailOf(transaction: Element): EntryDetail {
  const references = find(transaction, "Refs");
  const parties = find(transaction, "RltdPties");
  const party = (role: string) => ({
    name: partyNameIn(find(parties, role)) ?? partyNameIn(find(parties, `Ultmt${role}`)),
    account: accountIn(find(parties, `${role}Acct`), find(transaction, "RltdAgts", `${role}Agt`)),
  });
  const code = transactionCodeOf(transaction);
  return {
    endToEndId: referenceAt(references, "EndToEndId"),
    instructionId: referenceAt(references, "InstrId"),
    messageId: referenceAt(references, "MsgId"),
    groupId: referenceAt(references, "PmtInfId"),
    mandateId: referenceAt(references, "MndtId"),
    direction: textAt(transaction, "CdtDbtInd")?.toUpperCase(),
    code,
    isCharge: CHARGE.test(code ?? ""),
    amount: optionalAmount(find(transaction, "Amt") ?? find(transaction, "AmtDtls", "TxAmt", "Amt")),
    instructedAmount: optionalAmount(find(transaction, "AmtDtls", "InstdAmt", "Amt")),
    charges: chargesIn(transaction),
    remarks: remarksIn(transaction),
    debtor: party("Dbtr"),
    creditor: party("Cdtr"),
    reference: remittanceIn(transaction) ?? textAt(transaction, "AddtlTxInf"),
    isReturn: find(transaction, "RtrInf") !== undefined,
    returnReason: codeAt(transaction, "RtrInf", "Rsn"),
  };
}

function transactionCodeOf(element: Element): string | undefined {
  const domain = find(element, "BkTxCd", "Domn");
  if (!domain) return textAt(element, "BkTxCd", "Prtry", "Cd");
  return [textAt(domain, "Cd"), textAt(domain, "Fmly", "Cd"), textAt(domain, "Fmly", "SubFmlyCd")]
    .join("/")
    .toUpperCase();
}

function balanceOf(statement: Element, ...types: string[]): Element | undefined {
  return childrenNamed(statement, "Bal").find((balance) =>
    types.includes(codeAt(balance, "Tp", "CdOrPrtry") ?? ""),
  );
}

function signedAmountOf(balance: Element | undefined): Money | undefined {
  const amount = amountIn(find(balance, "Amt"));
  if (typeof amount === "string") return undefined;
  return textAt(balance, "CdtDbtInd") === "DBIT" ? { ...amount, minor: -amount.minor } : amount;
}

function declaredIn(statement: Element): Declared {
  const closing = balanceOf(statement, "CLBD");
  return {
    line: statement.line,
    count: textAt(statement, "TxsSummry", "TtlNtries", "NbOfNtries"),
    opening: signedAmountOf(balanceOf(statement, "OPBD", "PRCD")),
    closing: signedAmountOf(closing),
    from: dayIn(find(statement, "FrToDt", "FrDtTm")),
    to: dayIn(find(statement, "FrToDt", "ToDtTm")) ?? dayIn(find(closing, "Dt")),
  };
}

const FORMATS = { Rpt: "camt.052", Stmt: "camt.053", Ntfctn: "camt.054" } as const;

function statementOf(element: Element, message: string): Statement {
  const header = find(element.parent, "GrpHdr");
  const account = find(element, "Acct");
  const paging = element.children.find(({ name }) => name.endsWith("Pgntn")) ?? find(header, "MsgPgntn");
  return {
    format: FORMATS[element.name as keyof typeof FORMATS],
    isInterim: element.name !== "Stmt",
    message,
    id: textAt(element, "Id") ?? textAt(header, "MsgId") ?? "",
    page: textAt(paging, "PgNb"),
    isPartial: /^(false|0)$/i.test(textAt(paging, "LastPgInd") ?? ""),
    account: accountIn(account, find(account, "Svcr")),
    currency: (textAt(account, "Ccy") ?? find(element, "Bal", "Amt")?.currency)?.toUpperCase(),
    createdOn: dayIn(find(element, "CreDtTm") ?? find(header, "CreDtTm")),
  };
}

/** Reads a camt.052, camt.053 or camt.054 message. */
export function entryReader(emit: EmitEntry, findings: FileProblems, message: string) {
  let statement: Statement | undefined;
  let totals = new StatementTotals();
  let details: EntryDetail[] = [];

  function readEntry(entry: Element) {
    const { line, parent } = entry;
    const own = details;
    details = [];
    statement ??= statementOf(parent!, message);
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
    const code = transactionCodeOf(entry);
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
      entryReference: textAt(entry, "NtryRef"),
      code,
      isCharge: CHARGE.test(code ?? ""),
      charges: chargesIn(entry),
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
    statement ??= statementOf(element, message);
    emit(totals.end(statement, declaredIn(element), findings));
    statement = undefined;
    totals = new StatementTotals();
  }

  return {
    TxDtls: (transaction: Element) => void details.push(detailOf(transaction)),
    Ntry: readEntry,
    Rpt: closeStatement,
    Stmt: closeStatement,
    Ntfctn: closeStatement,
  };
}
