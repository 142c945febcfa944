import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import type { ExplainedReason } from "../kernel/refusal";
import { slicesOf } from "./decode";
import { FILE_TOO_LARGE, MAX_FILE_BYTES, Unreadable, type Bytes } from "./file-problems";

export type Syntax = "xml" | "mt940" | "bai2" | "zip" | "csv";

export const ASK_THE_BANK = "Ask the bank for the statement as camt.053, MT940 or BAI2";
const UNPACK = "Unpack it, or pack its files as ZIP";

/** Each pattern is tried on the first kilobyte, in this order. */
const SIGNATURES: [RegExp, Syntax | [what: string, remedy: string]][] = [
  [/^PK(\x03\x04|\x05\x06)/, "zip"],
  [/^OFXHEADER|<\?OFX|^<OFX>/, ["an OFX or QFX statement", ASK_THE_BANK]],
  [/^</, "xml"],
  [/^01,[^]*[\r\n]\s*02,/, "bai2"],
  [/:20:[^]*[\r\n]\s*:25P?:/, "mt940"],
  [/^(\{1:|:20:)/, ["a SWIFT message other than MT940 or MT942", ASK_THE_BANK]],
  [/^%PDF/, ["a PDF", ASK_THE_BANK]],
  [/^!(Type|Account)/i, ["a QIF statement", ASK_THE_BANK]],
  [/^00000\d{9}05[ D]/, ["a Belgian CODA statement", ASK_THE_BANK]],
  [/^01\d{5} {4}\d{5}[A-Z]{3}\d/, ["a French CFONB statement", ASK_THE_BANK]],
  [/^11\d{30}[12]\d{17}/, ["a Spanish Norma 43 statement", ASK_THE_BANK]],
  [/^101[ \d]\d{9}.{20}[A-Z\d]094101/, ["a NACHA file of ACH payments", ASK_THE_BANK]],
  [/^(UNA:|UNB\+|ISA\*)/, ["an EDI message", ASK_THE_BANK]],
  [/^(\{\s*"|\[\s*\{)/, ["JSON", `Save a list as CSV. ${ASK_THE_BANK}`]],
  [/^-----BEGIN PGP/, ["encrypted or signed with PGP", "Decrypt it first"]],
  [/^\x1f\uFFFD/, ["a gzip archive", UNPACK]],
  [/^(7z\uFFFD|Rar!\x1a)/, ["a 7z or RAR archive", UNPACK]],
  [/^(\uFFFDPNG|GIF8[79]a|\uFFFD{3,4}\0.(JFIF|Exif))/s, ["a picture", ASK_THE_BANK]],
  [/^\uFFFD{2}\x11/, ["an .xls workbook, or one with a password", "Save it as .xlsx without one"]],
];

/** Which reader a file needs, by its first slice, or why none can read it. */
export function syntaxAt(head: Uint8Array): Syntax | ExplainedReason {
  const start = legacyHookDecode(head).trimStart().slice(0, 1024);
  const found = SIGNATURES.find(([signature]) => signature.test(start))?.[1] ?? "csv";
  return Array.isArray(found) ? { code: "unknown_format", message: `This is ${found.join(". ")}` } : found;
}

export async function syntaxOf(bytes: Bytes, size: number): Promise<Syntax | ExplainedReason> {
  if (size > MAX_FILE_BYTES) return FILE_TOO_LARGE;
  try {
    for await (const head of slicesOf(bytes)) return syntaxAt(head);
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    return { code: error.code, message: error.message };
  }
  return "csv";
}

/** What to call a file that was brought to the wrong place. */
export const SYNTAX_NAMES: Record<Syntax, string> = {
  xml: "XML or a web page",
  mt940: "an MT940 statement",
  bai2: "a BAI2 statement",
  zip: "a ZIP archive or an Excel workbook",
  csv: "plain text",
};
