import { existsIn, type Versioned } from "../../versions/version";
import { PERCENTAGE } from "../language/arithmetic";
import type { ExpressionOf } from "../language/form";
import { MAX_LIST_LENGTH } from "../language/limits";
import {
  BOOLEAN,
  DAY,
  INT,
  listOf,
  mayBeNull,
  MONEY,
  NEVER,
  nullable,
  TEXT,
  unify,
  type ListType,
  type Type,
} from "../language/types";
import { literalOf, REFUSED, whole, type Checked, type Checker } from "./checker";
import { areComparable } from "./condition";
import { eachTurn, groupsOf, turnsOver } from "./groups";
import { join } from "./labels";
import { checkCallback } from "./routine";
import { checkSize } from "./values";

type Method = ExpressionOf<"method">;

interface Signature extends Versioned {
  params: Type[];
  /** How many of the last parameters may be left out. */
  optional?: number;
  result: Type;
}

const arithmetic = { params: [MONEY], result: MONEY };
const scaling = { params: [INT], result: MONEY };
const comparison = { params: [MONEY], result: BOOLEAN };
const search = { params: [TEXT], result: BOOLEAN };
const month = { params: [INT], optional: 1, result: DAY, since: 2 };
const range = { params: [INT, INT], optional: 2 };
const table = (methods: Record<string, Signature>) => new Map(Object.entries(methods));

const SCALAR_METHODS = new Map([
  [
    MONEY,
    table({
      plus: arithmetic,
      minus: arithmetic,
      times: scaling,
      percent: scaling,
      gt: comparison,
      gte: comparison,
      lt: comparison,
      lte: comparison,
      eq: comparison,
    }),
  ],
  [
    TEXT,
    table({
      includes: search,
      startsWith: search,
      endsWith: { ...search, since: 2 },
      toLowerCase: { params: [], result: TEXT },
      toUpperCase: { params: [], result: TEXT, since: 2 },
      trim: { params: [], result: TEXT, since: 2 },
      slice: { ...range, result: TEXT },
    }),
  ],
  [
    DAY,
    table({
      plusDays: { params: [INT], result: DAY },
      daysUntil: { params: [DAY], result: INT, since: 2 },
      weekday: { params: [], result: INT, since: 2 },
      startOfMonth: month,
      endOfMonth: month,
    }),
  ],
]);

const WITH_CALLBACK = ["filter", "map", "find", "some", "every", "sum", "sortBy"];
const LIST_METHODS_1 = [...WITH_CALLBACK, "slice", "at", "includes"];
const LIST_METHODS = [...LIST_METHODS_1, "groupBy", "concat", "join", "toReversed"];
const CHANGES = ["push", "pop", "shift", "unshift", "splice", "concat", "sort", "reverse"];
const TESTS = ["filter", "find", "some", "every"];
/** Comparisons for each item when sorting the longest list. */
const SORT_STEPS = 9;
/** Copying an item is this much cheaper than a step, which lets a loop over 500 rows add each to a list. */
const COPIES_PER_STEP = 16;

export function checkMethod(checker: Checker, owner: Checked, node: Method): Checked {
  const args = node.args.map((argument) => checker.expression(argument));
  const label = args.map(whole).reduce(join, owner.label);
  if (owner.type === NEVER) {
    if (node.callback) checkCallback(checker, node.callback, REFUSED, 1, true);
    return REFUSED;
  }
  if (owner.type.kind === "list") return checkListMethod(checker, { type: owner.type, label }, node, args);

  const methods = new Map(
    [...(SCALAR_METHODS.get(owner.type) ?? [])].filter(([, method]) =>
      existsIn(checker.surface.rules, method),
    ),
  );
  const signature = methods.get(node.name);
  if (!signature) return checker.refuse("method", node.at, methods.keys());
  const rate = node.name === "percent" && args.length === 1 && !node.callback && literalOf(args[0]);
  const isDecimalRate = args[0]?.type === TEXT && typeof rate === "string" && PERCENTAGE.test(rate);
  if (!isDecimalRate) checkArguments(checker, node, args, signature);
  return { type: signature.result, label };
}

function checkArguments(
  checker: Checker,
  node: Method,
  args: Checked[],
  signature: Omit<Signature, "result">,
) {
  const { params, optional = 0 } = signature;
  if (node.callback || args.length > params.length || args.length < params.length - optional) {
    checker.refuse("arguments", node.at);
  } else args.forEach((argument, index) => checker.expect(argument, node.args[index]!.at, params[index]!));
}

function checkListMethod(
  checker: Checker,
  list: Checked & { type: ListType },
  node: Method,
  args: Checked[],
): Checked {
  const { type, label } = list;
  const methods = checker.surface.rules >= 2 ? LIST_METHODS : LIST_METHODS_1;
  if (!methods.includes(node.name)) {
    return CHANGES.includes(node.name)
      ? checker.refuse("listChange", node.at)
      : checker.refuse("method", node.at, methods);
  }
  if (node.name === "concat") return { type: concatenated(checker, type, node, args), label };
  if (node.name === "at") {
    checkArguments(checker, node, args, { params: [INT] });
    return { type: nullable(type.of), label };
  }
  checker.spend(node.at, 0, turnsOver(checker, type) * (node.name === "sortBy" ? SORT_STEPS : 1));
  if (node.name === "slice") {
    checkArguments(checker, node, args, range);
    const max = sliceLength(args);
    return { type: max < type.max ? listOf(type.of, max, { within: type.within }) : type, label };
  }
  if (node.name === "toReversed") {
    checkArguments(checker, node, args, { params: [] });
    return list;
  }
  if (node.name === "join") {
    checkArguments(checker, node, args, { params: [TEXT], optional: 1 });
    checker.expect({ type: type.of, label }, node.at, TEXT, INT, DAY, MONEY, BOOLEAN);
    return { type: TEXT, label };
  }
  if (node.name === "includes") {
    const isSound = args.length === 1 && !node.callback && areComparable(type.of, args[0]!.type);
    return isSound ? { type: BOOLEAN, label } : checker.refuse("arguments", node.at);
  }

  const isSum = node.name === "sum";
  if (args.length > (isSum ? 1 : 0) || (!node.callback && !isSum))
    return checker.refuse("arguments", node.at);
  return eachTurn(checker, type, ({ item, turns, group }) => {
    const picked = node.callback
      ? checkCallback(checker, node.callback, { type: item, label }, turns, TESTS.includes(node.name))
      : { type: item, label };
    const result =
      node.name === "map"
        ? listOf(picked.type, type.max, { within: type.within, splits: group })
        : resultOf(checker, node, type, picked, args[0]);
    return { type: result, label: join(label, picked.label) };
  });
}

/** As in JavaScript, an argument is a list of items or one item. A run stops before it makes too long a list. */
function concatenated(checker: Checker, list: ListType, node: Method, args: Checked[]): Type {
  if (node.callback) return checker.refuse("arguments", node.at).type;
  let { of, max } = list;
  for (const [index, { type }] of args.entries()) {
    const { at } = node.args[index]!;
    if (mayBeNull(type)) return checker.refuse("nullable", at).type;
    const added = type.kind === "list" ? type : listOf(type, 1);
    of = unify(of, added.of) ?? checker.refuse("branches", at).type;
    max = Math.min(MAX_LIST_LENGTH, max + added.max);
    checkSize(checker, of, at);
  }
  checker.spend(node.at, 0, Math.ceil(max / COPIES_PER_STEP));
  return listOf(of, max);
}

function resultOf(
  checker: Checker,
  node: Method,
  list: ListType,
  picked: Checked,
  start: Checked | undefined,
): Type {
  switch (node.name) {
    case "filter":
      return list;
    case "find":
      return nullable(list.of);
    case "groupBy":
      return areComparable(picked.type, picked.type)
        ? groupsOf(checker, list, picked.type)
        : checker.refuse("groupKey", node.at).type;
    case "sortBy":
      checker.expect(picked, node.at, INT, TEXT, DAY, MONEY);
      return list;
    case "sum": {
      if (picked.type === MONEY && !start) return checker.refuse("sumStart", node.at).type;
      const total = start?.type ?? INT;
      const isSound = !start || checker.expect(start, node.args[0]!.at, INT, MONEY);
      return isSound && (total === NEVER || checker.expect(picked, node.at, total)) ? total : NEVER;
    }
    default:
      return BOOLEAN;
  }
}

/** The most items that `slice` can give, where its literal arguments say. */
function sliceLength([from, to]: Checked[]): number {
  const start = from ? literalOf(from) : 0;
  const end = literalOf(to);
  if (typeof start === "number" && start < 0) return -start;
  if (typeof end !== "number" || end < 0) return Infinity;
  return Math.max(0, end - (typeof start === "number" ? start : 0));
}
