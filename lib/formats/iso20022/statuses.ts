import type { FileProblems } from "../file-problems";
import { childrenNamed, codeAt, find, textAt, type Element } from "./element";
import { referenceAt } from "./fields";

/** What a pain.002 file says about a whole file, one of its payment groups or one transaction. */
export interface Status {
  type: "status";
  /** Tells the messages in one file apart. */
  message: string;
  scope: "file" | "group" | "transaction";
  /** An ISO status code such as ACSP or RJCT. */
  status: string;
  reason?: string;
  explanation?: string;
  /** The bank says that it has had this order before, so the status is of the copy alone. */
  isOfCopy: boolean;
  messageId?: string;
  groupId?: string;
  endToEndId?: string;
  instructionId?: string;
}

/** From ISO's ExternalStatusReason1Code: a repeated payment, or a message, group or transaction id used before. */
export const meansDuplicate = (reason = "") => /^(AM05|DUPL|DU0[1-5]|RF01)$/i.test(reason);

/** `levels` go from the status's own element outwards, and the nearest reason is its own. */
function reasonIn(...levels: (Element | undefined)[]) {
  const given = levels.flatMap((level) => childrenNamed(level, "StsRsnInf"));
  const lines = childrenNamed(given[0], "AddtlInf").map((line) => textAt(line));
  return {
    reason: codeAt(given[0], "Rsn"),
    explanation: lines.join(" ") || undefined,
    isOfCopy: given.some((information) => meansDuplicate(codeAt(information, "Rsn"))),
  };
}

const originalFileOf = (message: Element | undefined) => find(message, "OrgnlGrpInfAndSts");

/** Reads a pain.002 message. Statuses come narrowest first, so the first one about a payment is its own. */
export function statusReader(onStatus: (status: Status) => void, findings: FileProblems, source: string) {
  const emit = (status: Omit<Status, "message">) => onStatus({ ...status, message: source });

  function readTransaction(transaction: Element) {
    const group = transaction.parent!;
    const file = originalFileOf(group.parent);
    const inherited = textAt(group, "PmtInfSts") ?? textAt(file, "GrpSts");
    const status = textAt(transaction, "TxSts") ?? inherited;
    if (!status) return findings.warn("no_status", `Line ${transaction.line}: the transaction has no status`);
    emit({
      type: "status",
      scope: "transaction",
      status: status.toUpperCase(),
      ...reasonIn(transaction, group, file),
      messageId: textAt(file, "OrgnlMsgId"),
      groupId: textAt(group, "OrgnlPmtInfId"),
      endToEndId: textAt(transaction, "OrgnlEndToEndId"),
      instructionId: referenceAt(transaction, "OrgnlInstrId"),
    });
  }

  function closeGroup(group: Element) {
    const status = textAt(group, "PmtInfSts")?.toUpperCase();
    const file = originalFileOf(group.parent);
    const messageId = textAt(file, "OrgnlMsgId");
    const groupId = textAt(group, "OrgnlPmtInfId");
    if (status)
      emit({ type: "status", scope: "group", status, ...reasonIn(group, file), messageId, groupId });
  }

  function closeMessage(message: Element) {
    const file = originalFileOf(message);
    const status = textAt(file, "GrpSts")?.toUpperCase();
    const messageId = textAt(file, "OrgnlMsgId");
    if (status) emit({ type: "status", scope: "file", status, ...reasonIn(file), messageId });
  }

  return { TxInfAndSts: readTransaction, OrgnlPmtInfAndSts: closeGroup, CstmrPmtStsRpt: closeMessage };
}
