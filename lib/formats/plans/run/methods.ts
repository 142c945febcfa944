import { weekdayOf } from "../../../kernel/calendar/day";
import { groupBy } from "../../../kernel/group-by";
import type { Money } from "../../../kernel/money/money";
import {
  compare,
  equal,
  integer,
  minus,
  percent,
  plus,
  times,
} from "../../../kernel/plans/language/arithmetic";
import { daysUntil, endOfMonth, plusDays, startOfMonth } from "../../../kernel/plans/language/days";
import { MAX_LIST_LENGTH } from "../../../kernel/plans/language/limits";
import { isMoney, stop, toJson, type Value } from "../../../kernel/plans/language/values";

/** The checker has established the types that the casts below assume. */
export function scalarMethod(owner: Value, name: string, [first = null, second]: Value[]): Value {
  const [amount, text] = [owner as Money, owner as string];
  switch (name) {
    case "plus":
      return plus(amount, first as Money);
    case "minus":
      return minus(amount, first as Money);
    case "times":
      return times(amount, first as number);
    case "percent":
      return percent(amount, first as number | string);
    case "eq":
      return equal(owner, first);
    case "gt":
      return compare(owner, first) > 0;
    case "gte":
      return compare(owner, first) >= 0;
    case "lt":
      return compare(owner, first) < 0;
    case "lte":
      return compare(owner, first) <= 0;
    case "plusDays":
      return plusDays(text, first as number) ?? stop("overflow");
    case "startOfMonth":
      return startOfMonth(text, (first ?? 0) as number) ?? stop("overflow");
    case "endOfMonth":
      return endOfMonth(text, (first ?? 0) as number) ?? stop("overflow");
    case "daysUntil":
      return daysUntil(text, first as string);
    case "weekday":
      return weekdayOf(text) || 7;
    case "endsWith":
      return text.endsWith(first as string);
    case "toUpperCase":
      return text.toUpperCase();
    case "trim":
      return text.trim();
    case "includes":
      return text.includes(first as string);
    case "startsWith":
      return text.startsWith(first as string);
    case "toLowerCase":
      return text.toLowerCase();
    case "slice":
      return text.slice(first as number, second as number | undefined).toWellFormed();
    default:
      throw new Error(`The checker admitted the method ${name}`);
  }
}

/** The lists of reads that had more rows than they gave, and every list that was made from one. */
export const cutShort = new WeakSet<Value[]>();

type Callback = (item: Value, index: number) => Value;

export function listMethod(list: Value[], name: string, args: Value[], pick: Callback): Value {
  const result = applyToList(list, name, args, pick);
  const isMade = Array.isArray(result) && name !== "at" && name !== "find";
  if (isMade && [list, ...args].some((source) => cutShort.has(source as Value[]))) cutShort.add(result);
  return result;
}

/** In the order in which their keys first occur. Any group of a list that was cut short may lack rows. */
function groups(list: Value[], pick: Callback): Value[] {
  const keyed = list.map((item, index) => ({ item, key: pick(item, index) }));
  return [...groupBy(keyed, ({ key }) => toJson(key)).values()].map((members) => {
    const items = members.map(({ item }) => item);
    if (cutShort.has(list)) cutShort.add(items);
    return new Map<string, Value>([
      ["key", members[0]!.key],
      ["items", items],
    ]);
  });
}

function applyToList(list: Value[], name: string, args: Value[], pick: Callback): Value {
  const [first, second] = args;
  switch (name) {
    case "concat": {
      const length = args.reduce<number>(
        (sum, more) => sum + (Array.isArray(more) ? more.length : 1),
        list.length,
      );
      return length > MAX_LIST_LENGTH ? stop("list_too_long") : list.concat(...args);
    }
    case "join":
      return list.map((item, index) => toJson(pick(item, index))).join(first as string | undefined);
    case "groupBy":
      return groups(list, pick);
    case "toReversed":
      return list.toReversed();
    case "at":
      return list.at(first as number) ?? null;
    case "slice":
      return list.slice(first as number | undefined, second as number | undefined);
    case "includes":
      return list.map(pick).some((item) => equal(item, first ?? null));
    case "filter":
      return list.filter(pick);
    case "map":
      return list.map(pick);
    case "find":
      return list.find(pick) ?? null;
    case "some":
      return list.some(pick);
    case "every":
      return list.every(pick);
    case "sum":
      return list.map(pick).reduce(add, first ?? 0);
    case "sortBy": {
      const keyed = list.map((item, index) => ({ item, key: pick(item, index) }));
      return keyed.sort((left, right) => compare(left.key, right.key)).map(({ item }) => item);
    }
    default:
      throw new Error(`The checker admitted the method ${name}`);
  }
}

function add(total: Value, next: Value): Value {
  return isMoney(total) ? plus(total, next as Money) : integer((total as number) + (next as number));
}
