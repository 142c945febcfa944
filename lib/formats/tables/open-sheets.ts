import { bytesToHex } from "@noble/hashes/utils.js";
import Papa from "papaparse";
import type { ExplainedReason } from "../../kernel/refusal";
import type { Bytes } from "../file-problems";
import { syntaxOf } from "../syntax";
import type { Sheet } from "./sheet";
import { readWorkbook } from "./workbook";

export const MAX_TABLE_BYTES = 10 * 1024 * 1024;

function csvSheet(text: string, delimiter: string): Sheet {
  return {
    read(onRow) {
      let row = 0;
      Papa.parse<string[]>(text, {
        delimiter,
        newline: "\n",
        step({ data, errors }, parser) {
          // The parser keeps the quotes of a value that has a space before them.
          const values = data.map((value) => value.replace(/^ +"([^"]*)" *$/, "$1").trim());
          if (!onRow({ row: ++row, values, hasOpenQuote: errors.length > 0 })) parser.abort();
        },
      });
    },
  };
}

/** The sheets in which a file's list may be. Counting separators is misled by title rows, so each is tried. */
export async function openSheets(bytes: Bytes): Promise<Sheet[] | ExplainedReason> {
  const pieces: Uint8Array[] = [];
  let size = 0;
  for await (const piece of bytes) {
    if ((size += piece.length) > MAX_TABLE_BYTES)
      return { code: "too_large", message: "A list is at most 10 MB" };
    pieces.push(piece);
  }
  const file = new Uint8Array(size);
  let at = 0;
  for (const piece of pieces) {
    file.set(piece, at);
    at += piece.length;
  }
  const signature = bytesToHex(file.subarray(0, 4));
  if (signature === "504b0304") return readWorkbook(file);
  if (signature === "d0cf11e0") {
    const message = "This is an .xls workbook, or one with a password. Save it as .xlsx without one";
    return { code: "unknown_format", message };
  }
  const syntax = await syntaxOf([file], size);
  if (typeof syntax === "object") return syntax;
  if (syntax === "xml")
    return { code: "wrong_format", message: "This is XML or a web page. Save the list as .xlsx or CSV" };
  const text = new TextDecoder().decode(file).replace(/\r\n?/g, "\n");
  if (!text.trim()) return { code: "no_header", message: "The file is empty" };
  return [",", ";", "\t", "|"].map((delimiter) => csvSheet(text, delimiter));
}
