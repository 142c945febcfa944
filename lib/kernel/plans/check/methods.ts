import { PERCENTAGE } from "../language/arithmetic";
import type { ExpressionOf } from "../language/form";
import { BOOLEAN, DAY, INT, listOf, MONEY, NEVER, nullable, TEXT, type Type } from "../language/types";
import { literalOf, REFUSED, whole, type Checked, type Checker } from "./checker";
import { areComparable } from "./condition";
import { join } from "./labels";
import { checkCallback } from "./routine";

type Method = ExpressionOf<"method">;
type List = Extract<Type, { kind: "list" }>;

interface Signature {
  params: Type[];
  /** How many of the last parameters may be left out. */
  optional?: number;
  result: Type;
}

const arithmetic = { params: [MONEY], result: MONEY };
const scaling = { params: [INT], result: MONEY };
const comparison = { params: [MONEY], result: BOOLEAN };
const search = { params: [TEXT], result: BOOLEAN };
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
      toLowerCase: { params: [], result: TEXT },
      slice: { ...range, result: TEXT },
    }),
  ],
  [DAY, table({ plusDays: { params: [INT], result: DAY } })],
]);

const WITH_CALLBACK = ["filter", "map", "find", "some", "every", "sum", "sortBy"];
const LIST_METHODS = [...WITH_CALLBACK, "slice", "at", "includes"];
const CHANGES = ["push", "pop", "shift", "unshift", "splice", "concat", "sort", "reverse"];
const TESTS = ["filter", "find", "some", "every"];
/** Comparisons for each item when sorting the longest list. */
const SORT_STEPS = 9;

export function checkMethod(checker: Checker, owner: Checked, node: Method): Checked {
  const args = node.args.map((argument) => checker.expression(argument));
  const label = args.map(whole).reduce(join, owner.label);
  if (owner.type === NEVER) {
    if (node.callback) checkCallback(checker, node.callback, REFUSED, 1, true);
    return REFUSED;
  }
  if (owner.type.kind === "list") return checkListMethod(checker, { type: owner.type, label }, node, args);

  const methods = SCALAR_METHODS.get(owner.type);
  const signature = methods?.get(node.name);
  if (!signature) return checker.refuse("method", node.at, methods?.keys());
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
  list: Checked & { type: List },
  node: Method,
  args: Checked[],
): Checked {
  const { type, label } = list;
  if (CHANGES.includes(node.name)) return checker.refuse("listChange", node.at);
  if (!LIST_METHODS.includes(node.name)) return checker.refuse("method", node.at, LIST_METHODS);
  if (node.name === "at") {
    checkArguments(checker, node, args, { params: [INT] });
    return { type: nullable(type.of), label };
  }
  checker.spend(node.at, 0, type.max * (node.name === "sortBy" ? SORT_STEPS : 1));
  if (node.name === "slice") {
    checkArguments(checker, node, args, range);
    return { type: listOf(type.of, Math.min(type.max, sliceLength(args))), label };
  }
  if (node.name === "includes") {
    const isSound = args.length === 1 && !node.callback && areComparable(type.of, args[0]!.type);
    return isSound ? { type: BOOLEAN, label } : checker.refuse("arguments", node.at);
  }

  const isSum = node.name === "sum";
  if (args.length > (isSum ? 1 : 0) || (!node.callback && !isSum))
    return checker.refuse("arguments", node.at);
  const item = { type: type.of, label };
  const picked = node.callback
    ? checkCallback(checker, node.callback, item, type.max, TESTS.includes(node.name))
    : item;
  return { type: resultOf(checker, node, type, picked, args[0]), label: join(label, picked.label) };
}

function resultOf(
  checker: Checker,
  node: Method,
  list: List,
  picked: Checked,
  start: Checked | undefined,
): Type {
  switch (node.name) {
    case "filter":
      return list;
    case "find":
      return nullable(list.of);
    case "map":
      return listOf(picked.type, list.max);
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
