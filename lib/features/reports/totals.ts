import { BLOCK_ENTRIES } from "../../adapters/store/blocks";
import { readLogged } from "../../adapters/store/entries";
import { cellOf, mergeCells, selectCells, type Cell, type CellRow } from "./cells";
import { query } from "./conditions";
import { mayMatch, narrowed, walk, type Selection } from "./selection";

/** A page reads about this many rows for a question that no summary answers, and then says how far it got. */
export const ROWS_FOR_A_PAGE = 20_000;

export async function timeOfEntry({ gateway }: Selection, index: number | undefined) {
  return index === undefined ? undefined : (await readLogged(gateway.store.db, gateway.id, index)).time;
}

/** Adds a selection up. If it stopped at `mostRows`, `cutAt` is the time from which the cells are complete. */
export async function cellsOf(selection: Selection, { byPayee = false, mostRows = Infinity } = {}) {
  const { gateway, start, end, conditions, totals } = selection;
  const isSummarized = !byPayee && conditions.every(({ ofCell }) => ofCell);
  const stored = new Map(
    isSummarized
      ? [...totals].filter(([block]) => block * BLOCK_ENTRIES >= start && (block + 1) * BLOCK_ENTRIES <= end)
      : [],
  );
  const parts: Cell[][] = [...stored.values()].map((cells) =>
    cells.filter((cell) => mayMatch(selection, cell)),
  );
  const rest = narrowed(selection, { sql: () => "TRUE", mayBeIn: (block) => !stored.has(block) });
  const reached = await walk(rest, isSummarized ? Infinity : mostRows, async ({ where }) => {
    const cells = (await query<CellRow>(gateway, (bind) => selectCells(where(bind), byPayee))).map(cellOf);
    parts.push(cells);
    return cells.reduce((sum, { count }) => sum + count, 0);
  });
  return { cells: mergeCells(parts.flat()), cutAt: await timeOfEntry(selection, reached) };
}
