import { isRefusal, refuse, type Refusal } from "../kernel/refusal";

/** An entry travels with its objects and attachments, and a payee list or a batch can be large. */
export const MAX_LINE_CHARACTERS = 64 * 1024 * 1024;

export type Chunks = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

const notText = refuse(
  "malformed",
  "not_utf8",
  "The file is not UTF-8 text. It may be compressed, saved as UTF-16 or damaged",
);
const tooLong = refuse("too_large", "line_too_long", "A line is longer than 64 MB");

/** The lines that are not blank, a chunk's worth at a time. A refusal, if there is one, comes last. */
export async function* linesOf(chunks: Chunks): AsyncGenerator<(string | Refusal)[]> {
  const decoder = new TextDecoder("utf-8", { fatal: true });
  const isFilled = (line: string) => /\S/.test(line);
  let partial = "";

  function decode(chunk?: Uint8Array): string | Refusal {
    try {
      return decoder.decode(chunk, { stream: chunk !== undefined });
    } catch {
      return notText;
    }
  }

  for await (const chunk of chunks) {
    const text = decode(chunk);
    if (isRefusal(text)) return yield [text];
    const lines = text.replaceAll("\r", "\n").split("\n");
    lines[0] = partial + lines[0];
    if (lines.some((line) => line.length > MAX_LINE_CHARACTERS)) return yield [tooLong];
    partial = lines.pop()!;
    yield lines.filter(isFilled);
  }
  yield isRefusal(decode()) ? [notText] : [partial].filter(isFilled);
}
