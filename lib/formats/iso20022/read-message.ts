import type { ExplainedReason } from "../../kernel/refusal";
import { FileProblems, quoted, type Bytes } from "../file-problems";
import { textAt, type Element } from "./element";
import { entryReader, type Entry, type StatementEnd } from "./entries";
import { statusReader, type Status } from "./statuses";
import { streamElements, Unreadable } from "./stream-elements";
import { transferReader, type Transfer } from "./transfers";

export type MessageRecord = Transfer | Status | Entry | StatementEnd;
export type MessageKind = "pain.001" | "pain.002" | "camt.053" | "camt.054";

type Handlers = Record<string, (element: Element) => void>;

interface Format {
  kind: MessageKind;
  reader(emit: (record: MessageRecord) => void, findings: FileProblems): Handlers;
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
  cashReport("camt.053", "BkToCstmrStmt", "Stmt"),
  cashReport("camt.054", "BkToCstmrDbtCdtNtfctn", "Ntfctn"),
]);

interface Message {
  kind?: MessageKind;
  messageId?: string;
  problems: ExplainedReason[];
  warnings: ExplainedReason[];
}

function isSupplementary(element: Element | undefined): boolean {
  return element !== undefined && (element.name === "SplmtryData" || isSupplementary(element.parent));
}

/**
 * The one reader of ISO 20022 files. It hands over records as it meets them, so only the result says whether
 * the file as a whole is sound: read a file through once before acting on any of it.
 */
export async function readMessage(
  bytes: Bytes,
  onRecords: (records: MessageRecord[], bytesRead: number) => void | Promise<void>,
): Promise<Message> {
  const findings = new FileProblems();
  const records: MessageRecord[] = [];
  const outermost: string[] = [];
  let format: Format | undefined;
  let handlers = new Map<string, Handlers[string]>();
  let messageId: string | undefined;

  function opened(element: Element) {
    if (outermost.length < 2) outermost.push(element.name);
    if (!FORMATS.has(element.name) || isSupplementary(element)) return;
    if (format)
      throw new Unreadable("several_messages", `Line ${element.line}: a file holds one message only`);
    format = FORMATS.get(element.name)!;
    handlers = new Map(Object.entries(format.reader((record) => records.push(record), findings)));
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
    const found = quoted(outermost.join("/"));
    findings.problem("unknown_format", `This XML is ${found}, not pain.001, pain.002, camt.053 or camt.054`);
  }
  return { kind: format?.kind, messageId, problems: findings.problems, warnings: findings.warnings };
}
