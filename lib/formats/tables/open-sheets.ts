import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import Papa from "papaparse";
import type { ExplainedReason } from "../../kernel/refusal";
import { wholeOf, type Bytes } from "../file-problems";
import { SYNTAX_NAMES, syntaxAt } from "../syntax";
import { asBankStatement } from "./bank-statement";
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

/** Counting separators is misled by title rows, so each is tried. */
function sheetsIn(file: Uint8Array): Sheet[] | ExplainedReason {
  const syntax = syntaxAt(file.subarray(0, 65_536));
  if (typeof syntax === "object") return syntax;
  if (syntax === "zip") return readWorkbook(file);
  if (syntax !== "csv") {
    const remedy = syntax === "xml" ? "Save the list as .xlsx or CSV" : "Import it under Reconciliation";
    return { code: "wrong_format", message: `This is ${SYNTAX_NAMES[syntax]}. ${remedy}` };
  }
  const text = legacyHookDecode(file).replace(/\r\n?/g, "\n");
  if (!text.trim()) return { code: "no_header", message: "The file is empty" };
  return [",", ";", "\t", "|"].map((delimiter) => csvSheet(text, delimiter));
}

/** The sheets in which a file's list may be. */
export async function openSheets(bytes: Bytes): Promise<Sheet[] | ExplainedReason> {
  const file = await wholeOf(bytes, MAX_TABLE_BYTES);
  if (!file) return { code: "too_large", message: "A list is at most 10 MB" };
  const sheets = sheetsIn(file);
  return (Array.isArray(sheets) && asBankStatement(sheets)) || sheets;
}
