import { listOf, nullable, recordOf, type Grouping, type ListType, type Type } from "../language/types";
import type { Checker } from "./checker";

/*
 * 500 rows can make 500 groups, or one group of 500, but not both. A loop over the groups is therefore counted
 * once for each row, and within it a loop over that group's own rows is counted once. This is sound because no
 * group is empty: a turn that costs c by that count really costs at most c times its group's rows.
 */

/** The type with the grouping of each list in it changed. A part that does not change keeps its name. */
function regrouped(type: Type, change: (list: Grouping) => Grouping): Type {
  if (type.kind === "nullable") {
    const of = regrouped(type.of, change);
    return of === type.of ? type : nullable(of);
  }
  if (type.kind === "list") {
    const [of, { within, splits }] = [regrouped(type.of, change), change(type)];
    const isSame = of === type.of && within === type.within && splits === type.splits;
    return isSame ? type : listOf(of, type.max, { within, splits });
  }
  if (type.kind !== "record") return type;
  const fields = [...type.fields].map(([name, field]) => [name, regrouped(field, change)] as const);
  const isSame = fields.every(([name, field]) => field === type.fields.get(name));
  return isSame ? type : recordOf(new Map(fields), undefined, type.marks);
}

/** For a `let`, which can later hold any list that is no longer. */
export const ungrouped = (type: Type) => regrouped(type, () => ({}));

export function groupsOf(checker: Checker, list: ListType, key: Type): Type {
  const splits = checker.groupings++;
  const items = listOf(list.of, list.max, { within: splits });
  return listOf(recordOf(new Map(Object.entries({ key, items }))), list.max, { within: list.within, splits });
}

const isOwnRows = ({ openGroups }: Checker, { within }: Grouping) =>
  within !== undefined && openGroups.has(within);

/** How often work on each item of this list counts. */
export const turnsOver = (checker: Checker, list: ListType) => (isOwnRows(checker, list) ? 1 : list.max);

export interface Turn {
  item: Type;
  turns: number;
  /** Names the group of this turn, and of no other loop over the same list. */
  group: number | undefined;
  /** One turn as counted can stand for many, so leaving the loop early saves nothing. */
  isUneven: boolean;
}

/** Checks code that runs for each item of a list. */
export function eachTurn<T>(checker: Checker, list: ListType, check: (turn: Turn) => T): T {
  const { openGroups } = checker;
  const turns = Math.max(1, turnsOver(checker, list));
  const group = list.splits === undefined ? undefined : checker.groupings++;
  const item =
    group === undefined
      ? list.of
      : regrouped(list.of, ({ within, splits }) => ({
          within: within === list.splits ? group : within,
          splits,
        }));
  const isOwn = isOwnRows(checker, list);
  // A second loop over the same rows, inside this one, is counted in full.
  checker.openGroups = new Set([...openGroups].filter((open) => open !== list.within).concat(group ?? []));
  const checked = check({ item, turns, group, isUneven: isOwn || group !== undefined });
  checker.openGroups = openGroups;
  return checked;
}
