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
import { plusDays } from "../../../kernel/plans/language/days";
import { isMoney, stop, type Value } from "../../../kernel/plans/language/values";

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

export function listMethod(
  list: Value[],
  name: string,
  [first, second]: Value[],
  pick: (item: Value, index: number) => Value,
): Value {
  switch (name) {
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
