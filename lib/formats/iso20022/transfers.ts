import { formatDecimal, formatMoney } from "../../kernel/money/money";
import { isRefusal } from "../../kernel/refusal";
import { quoted, Unreadable, type FileProblems } from "../file-problems";
import { ControlTotal } from "./control-total";
import { find, textAt, type Element } from "./element";
import {
  accountIn,
  amountIn,
  checkDate,
  dayIn,
  partyNameIn,
  plainDecimal,
  remittanceIn,
  requireAmount,
  type WrittenAccount,
} from "./fields";
import { checkAccount } from "./written-account";

/** One payment of a pain.001 file. */
export interface Transfer {
  type: "transfer";
  line: number;
  amount: string;
  endToEndId?: string;
  debtor: WrittenAccount;
  /** Of the debtor's account, where the file says. */
  debtorCurrency?: string;
  creditor: WrittenAccount;
  name?: string;
  reference?: string;
  executeOn?: string;
}

const MAX_TRANSFERS = 5000;

/** Room for that many in a file that is to become a batch. */
export const MAX_RUN_BYTES = 15 * 2 ** 20;

/** What an idempotency conflict means to whoever brought the file. */
export const RUN_ID_REUSED =
  "This agent has already proposed a run with this file's MsgId, with other payments or dates. Cancel that batch if this replaces it, and give this file a new MsgId";

function checkTotals(
  header: Element | undefined,
  whose: string,
  total: ControlTotal,
  findings: FileProblems,
) {
  const count = textAt(header, "NbOfTxs");
  const sum = textAt(header, "CtrlSum");
  const mismatch = (message: string) => findings.problem("header_mismatch", `${whose} ${message}`);
  if (count !== undefined && plainDecimal(count) !== String(total.count))
    mismatch(`gives the number of transactions (NbOfTxs) as ${quoted(count)}, but it holds ${total.count}`);
  if (sum !== undefined && total.isComplete && plainDecimal(sum) !== plainDecimal(total.sum))
    mismatch(`gives the control sum (CtrlSum) as ${quoted(sum)}, but its amounts add up to ${total.sum}`);
}

function checkParty(whose: string, line: number, account: WrittenAccount, findings: FileProblems) {
  const checked = checkAccount(account);
  if (!isRefusal(checked)) return;
  const written = quoted(account.iban ?? account.number ?? "");
  findings.problem(checked.code, `Line ${line}: the ${whose}'s account ${written}. ${checked.message}`);
}

const debtorOf = (group: Element) => accountIn(find(group, "DbtrAcct"), find(group, "DbtrAgt"));

function checkGroup(group: Element, findings: FileProblems) {
  const { line } = group;
  const method = textAt(group, "PmtMtd") ?? "TRF";
  checkDate(find(group, "ReqdExctnDt"), findings);
  if (method !== "TRF" && method !== "TRA")
    findings.problem(
      "not_a_transfer",
      `Line ${line}: the payment method ${quoted(method)} is not a transfer`,
    );
  // The debtor is only looked up among the realm's accounts, for which a bare number is enough.
  const debtor = debtorOf(group);
  if (!debtor.number) checkParty("debtor", line, debtor, findings);
}

/** Reads a pain.001 message, and holds its header and each payment group to their own totals. */
export function transferReader(emit: (transfer: Transfer) => void, findings: FileProblems) {
  const fileTotal = new ControlTotal();
  let groupTotal = new ControlTotal();
  let pending: Omit<Transfer, "debtor">[] = [];

  function readTransaction(transaction: Element) {
    const { line } = transaction;
    const written = find(transaction, "Amt", "EqvtAmt")
      ? "an equivalent amount (EqvtAmt) needs a conversion. Give the amount to be paid as InstdAmt"
      : amountIn(find(transaction, "Amt", "InstdAmt"));
    const amount = requireAmount(transaction, written, findings);
    for (const total of [fileTotal, groupTotal]) total.add(amount && formatDecimal(amount));
    if (fileTotal.count > MAX_TRANSFERS)
      throw new Unreadable("too_large", "A payment file holds at most 5,000 transactions. Split it");
    if (!amount) return;
    if (amount.minor === 0n) findings.problem("invalid_amount", `Line ${line}: the amount is zero`);
    const creditor = accountIn(find(transaction, "CdtrAcct"), find(transaction, "CdtrAgt"));
    checkParty("creditor", line, creditor, findings);
    pending.push({
      type: "transfer",
      line,
      amount: formatMoney(amount),
      endToEndId: textAt(transaction, "PmtId", "EndToEndId"),
      creditor,
      name: partyNameIn(find(transaction, "Cdtr")),
      reference: remittanceIn(transaction),
    });
  }

  function closeGroup(group: Element) {
    checkGroup(group, findings);
    checkTotals(group, `The payment group at line ${group.line}`, groupTotal, findings);
    const debtor = debtorOf(group);
    const day = dayIn(find(group, "ReqdExctnDt"));
    // German banks define this date as "as soon as possible".
    const executeOn = day === "1999-01-01" ? undefined : day;
    const debtorCurrency = textAt(group, "DbtrAcct", "Ccy");
    for (const transfer of pending) emit({ ...transfer, debtor, debtorCurrency, executeOn });
    pending = [];
    groupTotal = new ControlTotal();
  }

  function closeMessage(message: Element) {
    const header = find(message, "GrpHdr");
    checkTotals(header, "The file's header", fileTotal, findings);
    if (!textAt(header, "NbOfTxs")) {
      const sentence = `gives no number of transactions (NbOfTxs), but it holds ${fileTotal.count}`;
      findings.problem("header_mismatch", `The file's header ${sentence}`);
    }
    if (fileTotal.count === 0) findings.problem("empty", "The file holds no payments");
  }

  return { CdtTrfTxInf: readTransaction, PmtInf: closeGroup, CstmrCdtTrfInitn: closeMessage };
}
