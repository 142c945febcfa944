import type { PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { isRefusal, parseWith, type Refusal } from "../../kernel/refusal";
import { csvHead, csvOfIntents, csvRows } from "./csv";
import { newestRows } from "./intent-rows";
import { REPORT_COLUMNS, reportOf } from "./report";
import { selectAs, viewSchema } from "./search-intents";
import type { Selection } from "./selection";

const PAGE_ROWS = 500;

async function* intentsAsCsv(selection: Selection): AsyncGenerator<string> {
  yield csvHead();
  for (let { end } = selection; ;) {
    const rows = await newestRows({ ...selection, end }, PAGE_ROWS);
    if (rows.length > 0) yield await csvOfIntents(selection.gateway, rows);
    if (rows.length < PAGE_ROWS) return;
    end = Number(rows.at(-1)!.entry);
  }
}

/** All that a view of the list finds, as CSV: its intents, newest first, or else the report of its groups. */
export async function exportView(
  gateway: Gateway,
  caller: PersonCaller,
  input: unknown,
): Promise<string | AsyncIterable<string> | Refusal> {
  const selection = await selectAs(gateway, caller, input);
  if (isRefusal(selection)) return selection;
  const view = parseWith(viewSchema, input);
  if (isRefusal(view)) return view;
  if (!view.by) return intentsAsCsv(selection);
  const { rows } = await reportOf(selection, view.by);
  return (
    csvHead([view.by, ...REPORT_COLUMNS]) +
    csvRows(rows.map((row) => [row.key, ...REPORT_COLUMNS.map((column) => row[column])]))
  );
}
