import { textOf } from "../decode";
import { Unreadable, type Bytes, type FileProblems } from "../file-problems";

/** Far more than either format allows a field, with its continuation lines. */
export const MAX_FIELD_LENGTH = 100_000;

export const fieldTooLong = (line: number) =>
  new Unreadable("too_large", `Line ${line}: one field is longer than 100,000 characters`);

export interface LineReader {
  take(text: string, line: number): void;
  end(): void;
}

/** Feeds a statement in plain text to its reader, in bounded memory. `drain` is awaited after each slice. */
export async function readLines(
  bytes: Bytes,
  reader: LineReader,
  findings: FileProblems,
  drain: (bytesRead: number) => void | Promise<void>,
): Promise<void> {
  let [unfinished, line, hasWarned] = ["", 0, false];
  function take(text: string) {
    line++;
    // These formats name no encoding. Amounts and ids are ASCII, so a lost letter need not keep a debit out.
    if (!hasWarned && (hasWarned = text.includes("\uFFFD")))
      findings.warn(
        "not_utf8",
        `Line ${line}: the text is not UTF-8, so letters with accents are lost. Amounts and accounts are not affected`,
      );
    reader.take(text.replace(/[\x00-\x08\x1a\uFEFF]/g, ""), line);
  }
  for await (const { text, bytesRead } of textOf(bytes, false)) {
    const lines = (unfinished + text).split(/\r*\n|\r(?=[^\r\n])/);
    unfinished = lines.pop()!;
    if (unfinished.length > MAX_FIELD_LENGTH) throw fieldTooLong(line + 1);
    lines.forEach(take);
    await drain(bytesRead);
  }
  take(unfinished.trimEnd());
  reader.end();
}

export const collapsed = (text: string | undefined) => text?.trim().replace(/\s+/g, " ") || undefined;
