import type { ExplainedReason } from "../kernel/refusal";

/** A file's content, in pieces of any size. */
export type Bytes = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

export const MAX_FILE_BYTES = 200 * 1024 * 1024;
const MAX_LISTED = 100;

/** Stops a reader from inside one of its callbacks. */
export class Unreadable extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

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

  /** Notes what stopped the reading, if anything did. Resolves to whether it reached its end. */
  async catching(reading: () => Promise<void>): Promise<boolean> {
    try {
      await reading();
      return true;
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      this.problem(error.code, error.message);
      return false;
    }
  }
}

function list(reasons: ExplainedReason[], reason: ExplainedReason): void {
  if (reasons.length < MAX_LISTED) reasons.push(reason);
  else reasons[MAX_LISTED] = { code: "more", message: `Only the first ${MAX_LISTED} are listed` };
}

export const FILE_TOO_LARGE = { code: "too_large", message: "A file is at most 200 MB" };

/** All of a file at once, or undefined as soon as it passes `maxBytes`. */
export async function wholeOf(bytes: Bytes, maxBytes: number): Promise<Uint8Array | undefined> {
  const pieces: Uint8Array[] = [];
  let size = 0;
  for await (const piece of bytes) {
    if ((size += piece.length) > maxBytes) return undefined;
    pieces.push(piece);
  }
  const whole = new Uint8Array(size);
  for (const piece of pieces.toReversed()) whole.set(piece, (size -= piece.length));
  return whole;
}

/** Text from a file, without anything that a terminal would obey. */
export const printable = (text: string) => text.replace(/\p{C}/gu, "\uFFFD");

/** A value from the file, fit to stand in a message. */
export function quoted(text: string): string {
  return `"${printable(text.slice(0, 60))}${text.length > 60 ? "…" : ""}"`;
}
