import { getBOMEncoding, normalizeEncoding, TextDecoder } from "@exodus/bytes/encoding-lite.js";
import { concatBytes } from "@noble/hashes/utils.js";
import { FILE_TOO_LARGE, MAX_FILE_BYTES, quoted, Unreadable, type Bytes } from "./file-problems";

const SLICE_BYTES = 64 * 1024;
const HEAD_BYTES = 1024;

/** Slices of bounded size. The first is long enough to tell what the file is. */
export async function* slicesOf(bytes: Bytes): AsyncGenerator<Uint8Array> {
  let head: Uint8Array | undefined = new Uint8Array();
  let size = 0;
  for await (const piece of bytes) {
    if ((size += piece.length) > MAX_FILE_BYTES)
      throw new Unreadable(FILE_TOO_LARGE.code, FILE_TOO_LARGE.message);
    for (let start = 0; start < piece.length; start += SLICE_BYTES) {
      const slice = piece.subarray(start, start + SLICE_BYTES);
      if (!head) yield slice;
      else if ((head = concatBytes(head, slice)).length >= HEAD_BYTES) {
        yield head;
        head = undefined;
      }
    }
  }
  if (head) yield head;
}

/** A declaration that can be read byte by byte is not in UTF-16, whatever it says. */
const DECLARED = /^\s*<\?xml[^>]*\sencoding\s*=\s*["'](?!utf-?16|unicode["'])([^"']{1,40})["']/i;

/** The byte order mark's, or else the XML declaration's, or else UTF-8: XML 1.0, appendix F. */
function encodingOf(head: Uint8Array): string {
  const label = getBOMEncoding(head) ?? DECLARED.exec(new TextDecoder().decode(head))?.[1] ?? "utf-8";
  const encoding = normalizeEncoding(label);
  if (encoding && /^(utf|iso-8859|windows|koi8|ibm|macintosh)/.test(encoding)) return encoding;
  throw new Unreadable("not_utf8", `The file is in the encoding ${quoted(label)}. Save it as UTF-8`);
}

/** A file's text, slice by slice. Unless it is `fatal`, a byte that is no character becomes U+FFFD. */
export async function* textOf(bytes: Bytes, fatal: boolean) {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let bytesRead = 0;
  for await (const slice of slicesOf(bytes)) {
    decoder ??= new TextDecoder(encodingOf(slice), { fatal });
    let text;
    try {
      text = decoder.decode(slice, { stream: true });
    } catch {
      const encoding = decoder.encoding.toUpperCase();
      throw new Unreadable("not_utf8", `The file is not ${encoding}, nor says what it is. Save it as UTF-8`);
    }
    yield { text, bytesRead: (bytesRead += slice.length) };
  }
}
