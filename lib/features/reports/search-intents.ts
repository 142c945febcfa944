import { z } from "zod";
import { checkRole, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { OPEN_STATUSES } from "../../kernel/intents/status";
import { isRefusal, parseWith, type Refusal } from "../../kernel/refusal";
import { ROLES } from "../../kernel/state";
import { ofFates } from "./conditions";
import { figuresOf, GROUPINGS, type MoneyFigures } from "./figures";
import { groupsOf, type Group } from "./groups";
import { newestIds, newestRows, sortedRows, SORTS, summaryOf, type IntentSummary } from "./intent-rows";
import { narrowed, select, type Selection } from "./selection";
import { cellsOf, ROWS_FOR_A_PAGE } from "./totals";

const PAGE_ROWS = 50;

export const viewSchema = z.object({
  by: z.enum(GROUPINGS, "There is no such grouping").optional(),
  sort: z.enum(SORTS, "There is no such order").default("newest"),
  /** Newest first, the entry that the page comes before. Otherwise the number of rows before it. */
  cursor: z.coerce.number().int().min(0).optional(),
});

export interface IntentList {
  /** Of all that the filter finds, not of this page. */
  figures: MoneyFigures;
  /** Either the intents, or else their groups. */
  intents: IntentSummary[];
  groups: Group[] | undefined;
  next: number | undefined;
  /** Set when there were too many to add up, or to sort: only the intents since then were. */
  totalsSince: number | undefined;
  sortedSince: number | undefined;
}

export async function selectAs(gateway: Gateway, caller: PersonCaller, filter: unknown) {
  return (await checkRole(gateway, caller, ROLES)) ?? select(gateway, filter);
}

async function pageOf(selection: Selection, { sort, cursor }: z.infer<typeof viewSchema>) {
  if (sort === "newest") {
    const end = Math.min(selection.end, cursor ?? Infinity);
    const rows = await newestRows({ ...selection, end }, PAGE_ROWS + 1);
    return { rows, next: rows[PAGE_ROWS] && Number(rows[PAGE_ROWS - 1]!.entry), cutAt: undefined };
  }
  const skip = cursor ?? 0;
  const sorted = await sortedRows(selection, sort, skip, PAGE_ROWS + 1);
  return { ...sorted, next: sorted.rows[PAGE_ROWS] && skip + PAGE_ROWS };
}

export async function searchIntents(
  gateway: Gateway,
  caller: PersonCaller,
  input: unknown,
): Promise<IntentList | Refusal> {
  const selection = await selectAs(gateway, caller, input);
  if (isRefusal(selection)) return selection;
  const view = parseWith(viewSchema, input);
  if (isRefusal(view)) return view;
  const [{ cells, cutAt: totalsSince }, page] = await Promise.all([
    cellsOf(selection, { byPayee: view.by === "payee", mostRows: ROWS_FOR_A_PAGE }),
    view.by ? undefined : pageOf(selection, view),
  ]);
  const common = { figures: figuresOf(gateway.peek(), cells), totalsSince, sortedSince: page?.cutAt };
  if (page) {
    const intents = await Promise.all(page.rows.slice(0, PAGE_ROWS).map((row) => summaryOf(gateway, row)));
    return { ...common, intents, groups: undefined, next: page.next };
  }
  const skip = view.cursor ?? 0;
  const { groups, count } = await groupsOf(gateway, cells, view.by!, PAGE_ROWS, skip);
  return { ...common, intents: [], groups, next: count > skip + PAGE_ROWS ? skip + PAGE_ROWS : undefined };
}

/** The ids of the intents that a search finds and that have not ended, from all of its pages. */
export async function openIntentsMatching(
  gateway: Gateway,
  caller: PersonCaller,
  filter: object,
): Promise<string[] | Refusal> {
  const selection = await selectAs(gateway, caller, filter);
  return isRefusal(selection) ? selection : newestIds(narrowed(selection, ofFates(OPEN_STATUSES)));
}
