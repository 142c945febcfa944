import { accountKey, type BankAccount, type PayeeDetails } from "../../kernel/catalogue/bank-account";
import type { TransferVersion } from "../../kernel/catalogue/connector";
import type { FileProfile, FileSettings } from "../../kernel/catalogue/payment-file";
import { groupBy } from "../../kernel/group-by";
import { formatDecimal, money } from "../../kernel/money/money";
import { ControlTotal } from "./control-total";
import { isSepa, isSwiss, type Transferable } from "./fit-payment";
import {
  accountMarkup,
  addressLinesMarkup,
  addressMarkup,
  amountLeaf,
  bankMarkup,
  branch,
  clearingMarkup,
  documentOf,
  leaf,
  namespaceOf,
} from "./markup";
import { structuredReferenceOf } from "./structured-reference";

export interface Payment extends Transferable {
  /** The intent's id, which the bank carries through as the end-to-end id. */
  id: string;
  executeOn: string;
  /** It tells apart the accounts that share an IBAN. */
  debtorCurrency?: string | undefined;
}

export interface FileFormat extends FileSettings {
  version: TransferVersion;
}

interface PaymentFile extends FileFormat {
  /** At most 32 characters. */
  messageId: string;
  createdAtMs: number;
  payments: Payment[];
}

const SWISS_NAMESPACE = "http://www.six-interbank-clearing.com/de/pain.001.001.03.ch.02.xsd";
/** Version 03 knows only the BICs of its day. */
const OLD_BIC = /^[A-Z]{6}[A-Z2-9][A-NP-Z0-9]/;

const isOld = ({ version }: FileFormat) => version === "pain.001.001.03";

/** A bank checks a file of SEPA payments against a narrower schema, which any other payment would fail. */
export const paymentFiles = (profile: FileProfile | undefined, payments: Payment[]) => [
  ...groupBy(payments, (payment) => isSepa(profile, payment)).values(),
];

/** The payments that a bank may book as one debit, under the id (PmtInfId) by which it will name them. */
export function paymentGroups(
  messageId: string,
  payments: Payment[],
  profile?: FileProfile,
): Map<string, Payment[]> {
  const groups = groupBy(payments, (payment) => {
    const { debtor, debtorCurrency, amount, executeOn } = payment;
    return [
      accountKey(debtor.account),
      debtorCurrency,
      money(amount).currency,
      executeOn,
      isSepa(profile, payment),
    ].join();
  });
  return new Map(
    [...groups.values()].map((group, index) => [`${messageId.slice(0, 30)}-${index + 1}`, group]),
  );
}

function totalsMarkup(payments: Payment[]) {
  const total = new ControlTotal();
  for (const { amount } of payments) total.add(formatDecimal(money(amount)));
  return [leaf("NbOfTxs", total.count), leaf("CtrlSum", total.sum)];
}

function remittanceMarkup({ reference, creditor }: Payment) {
  const structured = structuredReferenceOf(reference, creditor.account);
  if (!structured) return branch("RmtInf", leaf("Ustrd", reference));
  const { kind, text } = structured;
  const type =
    kind === "qr"
      ? [branch("CdOrPrtry", leaf("Prtry", "QRR"))]
      : [branch("CdOrPrtry", leaf("Cd", "SCOR")), leaf("Issr", kind === "belgian" ? "BBA" : "ISO")];
  return branch("RmtInf/Strd/CdtrRefInf", branch("Tp", type), leaf("Ref", text));
}

function agentMarkup(format: FileFormat, account: BankAccount) {
  if (!isOld(format)) return bankMarkup(account, "BICFI");
  return account.scheme === "iban" && !OLD_BIC.test(account.bic ?? "")
    ? undefined
    : bankMarkup(account, "BIC");
}

/** Swiss banks want their own number where there is no BIC, and it is part of the IBAN. */
function debtorAgentMarkup(format: FileFormat, debtor: PayeeDetails) {
  const { account } = debtor;
  const isNumbered = format.profile === "swiss" && account.scheme === "iban" && isSwiss(debtor);
  const otherwise = isNumbered
    ? clearingMarkup("CHBCC", String(Number(account.iban.slice(4, 9))))
    : branch("Othr", leaf("Id", "NOTPROVIDED"));
  return branch("DbtrAgt/FinInstnId", agentMarkup(format, account) ?? otherwise);
}

const customerMarkup = ({ customerId, customerIdScheme, customerIdIssuer }: FileFormat) =>
  branch(
    "Id/OrgId/Othr",
    leaf("Id", customerId),
    branch("SchmeNm", leaf("Cd", customerIdScheme)),
    leaf("Issr", customerIdIssuer),
  );

function groupMarkup(format: FileFormat, groupId: string, payments: Payment[]) {
  const first = payments[0]!;
  const { debtor, executeOn } = first;
  const { profile, localInstrument: instrument } = format;
  const sepa = isSepa(profile, first);
  const inLines = sepa && isOld(format) && (profile ?? "sepa") === "sepa";
  const party = ({ name, address }: PayeeDetails) => [
    leaf("Nm", name),
    address && (inLines ? addressLinesMarkup : addressMarkup)(address),
  ];
  const isSwissOwn = profile === "swiss" && !sepa;
  const local =
    instrument &&
    ("code" in instrument
      ? // INST means SEPA Instant, and would have any other payment refused.
        (sepa || instrument.code !== "INST") && leaf("Cd", instrument.code)
      : leaf("Prtry", instrument.proprietary));
  return branch(
    "PmtInf",
    leaf("PmtInfId", groupId),
    leaf("PmtMtd", "TRF"),
    totalsMarkup(payments),
    branch(
      "PmtTpInf",
      !isSwissOwn && branch("SvcLvl", leaf("Cd", sepa ? "SEPA" : "NURG")),
      branch("LclInstrm", local),
    ),
    isOld(format) ? leaf("ReqdExctnDt", executeOn) : branch("ReqdExctnDt", leaf("Dt", executeOn)),
    branch("Dbtr", party(debtor), customerMarkup(format)),
    accountMarkup("DbtrAcct", debtor.account, first.debtorCurrency),
    debtorAgentMarkup(format, debtor),
    leaf("ChrgBr", sepa ? "SLEV" : "SHAR"),
    payments.map((payment) =>
      branch(
        "CdtTrfTxInf",
        branch("PmtId", leaf("InstrId", payment.id), leaf("EndToEndId", payment.id)),
        branch("Amt", amountLeaf("InstdAmt", payment.amount)),
        branch("CdtrAgt/FinInstnId", agentMarkup(format, payment.creditor.account)),
        branch("Cdtr", party(payment.creditor)),
        accountMarkup("CdtrAcct", payment.creditor.account),
        remittanceMarkup(payment),
      ),
    ),
  );
}

/** A pain.001 file of one or more payments, each as `fitPayment` gave it. */
export function writeTransfers({ messageId, createdAtMs, payments, ...format }: PaymentFile): string {
  const header = branch(
    "GrpHdr",
    leaf("MsgId", messageId),
    leaf("CreDtTm", new Date(createdAtMs).toISOString()),
    totalsMarkup(payments),
    branch("InitgPty", leaf("Nm", payments[0]!.debtor.name), customerMarkup(format)),
  );
  const groups = [...paymentGroups(messageId, payments, format.profile)].map(([id, group]) =>
    groupMarkup(format, id, group),
  );
  const namespace =
    format.profile === "swiss" && isOld(format) ? SWISS_NAMESPACE : namespaceOf(format.version);
  return documentOf(namespace, branch("CstmrCdtTrfInitn", header, groups));
}
