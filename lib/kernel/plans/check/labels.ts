import type { Origins } from "../language/origins";

/**
 * Origins that can still grow, because a variable is assigned later in a loop. Growth is pushed along to
 * whatever was derived from it. A cell grows at most once for each origin, so checking stays linear with no second pass.
 */
export class Cell {
  origins: Origins = 0;
  readonly derived: Cell[] = [];
  constructor(readonly takes: (arriving: Origins) => Origins = (all) => all) {}
}

export type Label = Origins | Cell;

/** Final only once the whole plan has been checked. */
export const originsOf = (label: Label): Origins => (typeof label === "number" ? label : label.origins);

export function flow(from: Label, into: Cell): void {
  if (typeof from !== "number") from.derived.push(into);
  const pending: [Cell, Origins][] = [[into, originsOf(from)]];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [cell, arriving] = next;
    const fresh = cell.takes(arriving) & ~cell.origins;
    if (fresh === 0) continue;
    cell.origins |= fresh;
    for (const derived of cell.derived) pending.push([derived, fresh]);
  }
}

export function cellFrom(label: Label, takes?: Cell["takes"]): Cell {
  const cell = new Cell(takes);
  flow(label, cell);
  return cell;
}

export function join(first: Label, second: Label): Label {
  if (typeof first === "number" && typeof second === "number") return first | second;
  if (first === second || second === 0) return first;
  if (first === 0) return second;
  const cell = cellFrom(first);
  flow(second, cell);
  return cell;
}

/** The origins that both have, now or later. */
export function meet(first: Label, second: Label): Label {
  const within = (other: Label) => (origins: Origins) => origins & originsOf(other);
  return join(cellFrom(first, within(second)), cellFrom(second, within(first)));
}
