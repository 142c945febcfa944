import type { ExplainedReason } from "../kernel/refusal";
import { isOfficeDocument, membersOf } from "./archive";
import { FileProblems, MAX_FILE_BYTES, quoted, Unreadable, wholeOf, type Bytes } from "./file-problems";
import { readMessage, type MessageKind, type MessageRecord, type OnRecords } from "./iso20022/read-message";
import { bai2Reader } from "./statements/bai2";
import { mt940Reader } from "./statements/mt940";
import { readLines } from "./statements/read-lines";
import { syntaxOf, type Syntax } from "./syntax";

export type BankFileKind = MessageKind | "mt940" | "bai2" | "zip";

/** A file that can be read more than once. */
export interface StoredFile {
  name: string;
  size: number;
  open(): Bytes;
}

export interface BankFile {
  kind?: BankFileKind | undefined;
  messageId?: string | undefined;
  problems: ExplainedReason[];
  warnings: ExplainedReason[];
}

/** It may be a list, which only the readers of tables can tell. */
export const NOT_FROM_BANK = "not_from_bank";

const refused = (problem: ExplainedReason): BankFile => ({ problems: [problem], warnings: [] });

async function readPlain(syntax: "mt940" | "bai2", bytes: Bytes, onRecords: OnRecords, source: string) {
  const [findings, records] = [new FileProblems(), [] as MessageRecord[]];
  const reader = (syntax === "mt940" ? mt940Reader : bai2Reader)(
    (one) => records.push(one),
    findings,
    source,
  );
  let read = 0;
  await findings.catching(() =>
    readLines(bytes, reader, findings, (bytesRead) => onRecords(records.splice(0), (read = bytesRead))),
  );
  await onRecords(records, read);
  return { kind: syntax, problems: findings.problems, warnings: findings.warnings };
}

async function readOne(
  syntax: Exclude<Syntax, "zip"> | ExplainedReason,
  { open, size }: StoredFile,
  onRecords: OnRecords,
  source = "",
): Promise<BankFile> {
  if (typeof syntax === "object") return refused(syntax);
  if (syntax === "xml") return readMessage(open(), onRecords, source);
  if (syntax !== "csv") return readPlain(syntax, open(), onRecords, source);
  return refused({ code: NOT_FROM_BANK, message: size ? "This is plain text" : "This is empty" });
}

/** Banks pack a PDF or a covering note with their statements. Those are passed over, but no damaged statement is. */
async function readArchive(file: StoredFile, onRecords: OnRecords): Promise<BankFile> {
  const findings = new FileProblems();
  await findings.catching(async () => {
    const members = await membersOf((await wholeOf(file.open(), MAX_FILE_BYTES))!);
    if (isOfficeDocument(members)) throw new Unreadable(NOT_FROM_BANK, "This is a workbook or a document");
    const total = members.reduce((sum, { size }) => sum + size, 1);
    let [done, usable] = [0, 0];
    for (const [position, member] of members.entries()) {
      const syntax = await syntaxOf(member.open(), member.size);
      const forward: OnRecords = (records, bytesRead) =>
        onRecords(
          records.filter(({ type }) => type !== "transfer"),
          (file.size * (done + bytesRead)) / total,
        );
      const { kind, problems, warnings } =
        syntax === "zip"
          ? refused({ code: "nested_zip", message: "This is an archive or a workbook itself. Unpack it" })
          : await readOne(syntax, member, forward, `${position}.`);
      done += member.size;
      const name = quoted(member.name);
      const foreign = problems.find(({ code }) => code === NOT_FROM_BANK || code === "unknown_format");
      const stray = kind === "pain.001" ? "This is a payment run" : foreign?.message;
      if (stray ?? /\.(xlsx|ods|docx)$/i.test(member.name)) {
        findings.warn(
          "passed_over",
          `${name} was passed over. ${stray ?? "This is a workbook or a document"}`,
        );
        continue;
      }
      usable++;
      for (const { code, message } of problems) findings.problem(code, `${name}: ${message}`);
      for (const { code, message } of warnings) findings.warn(code, `${name}: ${message}`);
    }
    const first = findings.warnings[0]?.message ?? "It is empty";
    if (usable === 0)
      findings.problem(
        "unknown_format",
        `This ZIP archive is no Excel workbook, and holds no statement or status report. ${first}`,
      );
  });
  return { kind: "zip", problems: findings.problems, warnings: findings.warnings };
}

/**
 * The one reader of what banks send. It hands over records as it meets them, so only the result says whether the
 * file as a whole is sound: read a file through before acting on any of it.
 */
export async function readBankFile(file: StoredFile, onRecords: OnRecords): Promise<BankFile> {
  const syntax = await syntaxOf(file.open(), file.size);
  return syntax === "zip" ? readArchive(file, onRecords) : readOne(syntax, file, onRecords);
}
