import type { ExplainedReason } from "../../kernel/refusal";
import { FileProblems, quoted, Unreadable, type Bytes } from "../file-problems";
import type { Entry, StatementEnd } from "../statements/entry";
import { textAt, type Element } from "./element";
import { entryReader } from "./entries";
import { statusReader, type Status } from "./statuses";
import { streamElements } from "./stream-elements";
import { transferReader, type Transfer } from "./transfers";

export type MessageRecord = Transfer | Status | Entry | StatementEnd;
export type MessageKind = "pain.001" | "pain.002" | "camt.052" | "camt.053" | "camt.054";
export type OnRecords = (records: MessageRecord[], bytesRead: number) => void | Promise<void>;

type Handlers = Record<string, (element: Element) => void>;

interface Format {
  kind: MessageKind;
  reader(emit: (record: MessageRecord) => void, findings: FileProblems, message: string): Handlers;
  /** Where each record belongs. One that stands elsewhere is reported, never skipped. */
  parents: Record<string, string>;
}

function cashReport(kind: MessageKind, message: string, report: string): [string, Format] {
  const parents = { [report]: message, Ntry: report, TxDtls: "NtryDtls" };
  return [message, { kind, reader: entryReader, parents }];
}

/** A message is known by its element, which is the same in every version and national namespace. */
const FORMATS = new Map<string, Format>([
  [
    "CstmrCdtTrfInitn",
    {
      kind: "pain.001",
      reader: transferReader,
      parents: { PmtInf: "CstmrCdtTrfInitn", CdtTrfTxInf: "PmtInf" },
    },
  ],
  [
    "CstmrPmtStsRpt",
    { kind: "pain.002", reader: statusReader, parents: { OrgnlPmtInfAndSts: "CstmrPmtStsRpt" } },
  ],
  cashReport("camt.052", "BkToCstmrAcctRpt", "Rpt"),
  cashReport("camt.053", "BkToCstmrStmt", "Stmt"),
  cashReport("camt.054", "BkToCstmrDbtCdtNtfctn", "Ntfctn"),
]);

const OTHER_XML: [outermost: RegExp, what: string][] = [
  [/^html/i, "a web page"],
  [/^Workbook/, "an Excel 2003 XML workbook"],
  [/CstmrDrctDbtInitn$/, "a pain.008 file of direct debits"],
  [/FIToFI|PmtRtr$/, "a message between banks"],
  [/^(Invoice|CreditNote|CrossIndustryInvoice)/, "an electronic invoice"],
];

interface Message {
  kind?: MessageKind;
  messageId?: string;
  problems: ExplainedReason[];
  warnings: ExplainedReason[];
}

function isSupplementary(element: Element | undefined): boolean {
  return element !== undefined && (element.name === "SplmtryData" || isSupplementary(element.parent));
}

/** Reads ISO 20022 XML. A bank may put several messages in one file, and the first gives it its kind. */
export async function readMessage(bytes: Bytes, onRecords: OnRecords, source = ""): Promise<Message> {
  const findings = new FileProblems();
  const records: MessageRecord[] = [];
  const outermost: string[] = [];
  let format: Format | undefined;
  let handlers = new Map<string, Handlers[string]>();
  const kinds: MessageKind[] = [];
  let messageId: string | undefined;

  function opened(element: Element) {
    if (outermost.length < 2) outermost.push(element.name);
    if (!FORMATS.has(element.name) || isSupplementary(element)) return;
    format = FORMATS.get(element.name)!;
    if (kinds.push(format.kind) > 1 && (kinds[0] === "pain.001" || format.kind === "pain.001"))
      throw new Unreadable("several_messages", `Line ${element.line}: a payment run holds one message only`);
    const reader = format.reader((record) => records.push(record), findings, `${source}${kinds.length}`);
    handlers = new Map(Object.entries(reader));
  }

  function closed(element: Element) {
    const { name, line, parent } = element;
    if (name === "GrpHdr" && format) messageId ??= textAt(element, "MsgId");
    const handler = handlers.get(name);
    if (!handler || isSupplementary(element)) return name === "SplmtryData";
    const expected = format!.parents[name];
    if (!expected || expected === parent?.name) handler(element);
    else findings.problem("misplaced", `Line ${line}: ${name} stands outside ${expected}`);
    return true;
  }

  const drain = (bytesRead: number) => onRecords(records.splice(0), bytesRead);
  const isWhole = await streamElements(bytes, { opened, closed, drain }, findings);
  if (isWhole && !format) {
    const path = outermost.join("/");
    const what = OTHER_XML.find(([signature]) => signature.test(path))?.[1] ?? `the XML ${quoted(path)}`;
    findings.problem(
      "unknown_format",
      `This is ${what}, not pain.001, pain.002, camt.052, camt.053 or camt.054`,
    );
  }
  return { kind: kinds[0], messageId, problems: findings.problems, warnings: findings.warnings };
}
