import type { ExplainedReason } from "../kernel/refusal";

/** A file's content, in pieces of any size. */
export type Bytes = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

export const MAX_FILE_BYTES = 200 * 1024 * 1024;
const MAX_LISTED = 100;

/** What a reader has to say about a file. A problem stops the import; a warning does not. */
export class FileProblems {
  readonly problems: ExplainedReason[] = [];
  readonly warnings: ExplainedReason[] = [];

  problem(code: string, message: string): void {
    list(this.problems, { code, message });
  }

  warn(code: string, message: string): void {
    list(this.warnings, { code, message });
  }
}

function list(reasons: ExplainedReason[], reason: ExplainedReason): void {
  if (reasons.length < MAX_LISTED) reasons.push(reason);
  else reasons[MAX_LISTED] = { code: "more", message: `Only the first ${MAX_LISTED} are listed` };
}

export const FILE_TOO_LARGE = { code: "too_large", message: "A file is at most 200 MB" };

/** Text from a file, without anything that a terminal would obey. */
export const printable = (text: string) => text.replace(/\p{C}/gu, "\uFFFD");

/** A value from the file, fit to stand in a message. */
export function quoted(text: string): string {
  return `"${printable(text.slice(0, 60))}${text.length > 60 ? "…" : ""}"`;
}
