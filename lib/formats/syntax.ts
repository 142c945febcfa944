import type { ExplainedReason } from "../kernel/refusal";
import { FILE_TOO_LARGE, MAX_FILE_BYTES, type Bytes } from "./file-problems";

const OTHER_FORMATS: [RegExp, string][] = [
  [/^PK\x03\x04/, "This is a ZIP archive or an Excel workbook. Unpack it, or save the sheet as CSV UTF-8"],
  [/^%PDF/, "This is a PDF. Ask the bank for the statement as camt.053 XML"],
  [/^(\{1:|:20:)/, "This is a SWIFT MT message. Ask the bank for the statement as camt.053 XML"],
];

/** Which reader a file needs, by how it begins, or why none can read it. */
export async function syntaxOf(bytes: Bytes, size: number): Promise<"xml" | "csv" | ExplainedReason> {
  if (size > MAX_FILE_BYTES) return FILE_TOO_LARGE;
  let start = "";
  const decoder = new TextDecoder();
  for await (const piece of bytes) {
    start = (start + decoder.decode(piece.subarray(0, 65_536), { stream: true })).trimStart();
    if (start.length >= 8) break;
  }
  if (/^[\uFFFD\0]*</.test(start)) return "xml";
  const other = OTHER_FORMATS.find(([signature]) => signature.test(start));
  return other ? { code: "unknown_format", message: other[1] } : "csv";
}
