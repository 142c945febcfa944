import { isSEPACountry } from "ibantools";
import { accountKey, countryOf, type PayeeDetails } from "../../kernel/catalogue/bank-account";
import type { TransferVersion } from "../../kernel/catalogue/connector";
import { formatDecimal, money } from "../../kernel/money/money";
import { ControlTotal } from "./control-total";
import { accountMarkup, amountLeaf, bankMarkup, branch, documentOf, leaf, partyMarkup } from "./markup";

export interface Payment {
  /** The intent's id, which the bank carries through as the end-to-end id. */
  id: string;
  debtor: PayeeDetails;
  creditor: PayeeDetails;
  amount: string;
  reference: string;
  executeOn: string;
}

interface PaymentFile {
  version: TransferVersion;
  /** At most 32 characters. */
  messageId: string;
  createdAtMs: number;
  payments: Payment[];
}

/** Why a payment cannot go in a file as it was signed. Signed text is never altered to fit. */
export function faultInPayment({ reference, debtor, creditor }: Payment): string | undefined {
  if ([...reference].length > 140) return "A payment file carries at most 140 characters of reference";
  if (/[\p{Cc}\uFFFE\uFFFF]/u.test(reference + debtor.name + creditor.name))
    return "A payment file cannot carry line breaks or control characters";
  return undefined;
}

function isSepa({ amount, debtor, creditor }: Payment): boolean {
  const isInArea = ({ account }: PayeeDetails) =>
    account.scheme === "iban" && isSEPACountry(countryOf(account));
  return amount.endsWith(" EUR") && isInArea(debtor) && isInArea(creditor);
}

/** The payments that a bank may book as one debit, under the id (PmtInfId) by which it will name them. */
export function paymentGroups(messageId: string, payments: Payment[]): Map<string, Payment[]> {
  const groups = new Map<string, Payment[]>();
  for (const payment of payments) {
    const { debtor, amount, executeOn } = payment;
    const key = [accountKey(debtor.account), money(amount).currency, executeOn, isSepa(payment)].join();
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)!.push(payment);
  }
  return new Map(
    [...groups.values()].map((group, index) => [`${messageId.slice(0, 30)}-${index + 1}`, group]),
  );
}

function totalsMarkup(payments: Payment[]) {
  const total = new ControlTotal();
  for (const { amount } of payments) total.add(formatDecimal(money(amount)));
  return [leaf("NbOfTxs", total.count), leaf("CtrlSum", total.sum)];
}

/** ISO 11649: `RF`, two check digits and the reference, checked as an IBAN is. */
function isCreditorReference(reference: string): boolean {
  if (!/^RF\d\d[0-9A-Z]{1,21}$/.test(reference)) return false;
  const digits = [...(reference.slice(4) + reference.slice(0, 4))].map((mark) => parseInt(mark, 36));
  return BigInt(digits.join("")) % 97n === 1n;
}

function remittanceMarkup(reference: string) {
  if (!isCreditorReference(reference)) return branch("RmtInf", leaf("Ustrd", reference));
  const type = branch("Tp", branch("CdOrPrtry", leaf("Cd", "SCOR")), leaf("Issr", "ISO"));
  return branch("RmtInf/Strd/CdtrRefInf", type, leaf("Ref", reference));
}

function transactionMarkup({ id, amount, creditor, reference }: Payment, bicElement: string) {
  return branch(
    "CdtTrfTxInf",
    branch("PmtId", leaf("InstrId", id), leaf("EndToEndId", id)),
    branch("Amt", amountLeaf("InstdAmt", amount)),
    branch("CdtrAgt/FinInstnId", bankMarkup(creditor.account, bicElement)),
    partyMarkup("Cdtr", creditor),
    accountMarkup("CdtrAcct", creditor.account),
    remittanceMarkup(reference),
  );
}

function groupMarkup(version: TransferVersion, groupId: string, payments: Payment[]) {
  const first = payments[0]!;
  const { debtor, executeOn } = first;
  const isOld = version === "pain.001.001.03";
  const bicElement = isOld ? "BIC" : "BICFI";
  const debtorBank = bankMarkup(debtor.account, bicElement) ?? branch("Othr", leaf("Id", "NOTPROVIDED"));
  return branch(
    "PmtInf",
    leaf("PmtInfId", groupId),
    leaf("PmtMtd", "TRF"),
    totalsMarkup(payments),
    branch("PmtTpInf/SvcLvl", leaf("Cd", isSepa(first) ? "SEPA" : "NURG")),
    isOld ? leaf("ReqdExctnDt", executeOn) : branch("ReqdExctnDt", leaf("Dt", executeOn)),
    partyMarkup("Dbtr", debtor),
    accountMarkup("DbtrAcct", debtor.account),
    branch("DbtrAgt/FinInstnId", debtorBank),
    leaf("ChrgBr", isSepa(first) ? "SLEV" : "SHAR"),
    payments.map((payment) => transactionMarkup(payment, bicElement)),
  );
}

/** A pain.001 file of one or more payments, none of which has a `faultInPayment`. */
export function writeTransfers({ version, messageId, createdAtMs, payments }: PaymentFile): string {
  const header = branch(
    "GrpHdr",
    leaf("MsgId", messageId),
    leaf("CreDtTm", new Date(createdAtMs).toISOString()),
    totalsMarkup(payments),
    branch("InitgPty", leaf("Nm", payments[0]!.debtor.name)),
  );
  const groups = [...paymentGroups(messageId, payments)].map(([id, group]) =>
    groupMarkup(version, id, group),
  );
  return documentOf(version, branch("CstmrCdtTrfInitn", header, groups));
}
