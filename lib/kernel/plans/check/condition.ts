import type { Expression, ExpressionOf } from "../language/form";
import { BOOLEAN, DAY, INT, mayBeNull, NEVER, present, TEXT, unify, type Type } from "../language/types";
import { assume } from "./assume";
import { placed, type Checked, type Checker } from "./checker";
import { larger } from "./counts";
import { join, type Label } from "./labels";
import { anyOf } from "./values";

interface Condition {
  label: Label;
  isBoolean: boolean;
  /** What is not null when the condition holds, and when it does not. */
  whenTrue: Expression[];
  whenFalse: Expression[];
}

const isNull = (node: Expression) => node.is === "literal" && node.value === null;

/** Any value can be a condition, and is true as it would be in JavaScript. */
export function checkCondition(checker: Checker, node: Expression): Condition {
  if (node.is === "not" || (node.is === "logic" && node.operator !== "??")) {
    checker.enter(node.at);
    const condition = node.is === "not" ? negation(checker, node.of) : connective(checker, node);
    checker.leave();
    return condition;
  }
  const { type, label } = checker.expression(node);
  const isBoolean = type === BOOLEAN || type === NEVER;
  if (node.is !== "binary") return { label, isBoolean, whenTrue: [node], whenFalse: [] };
  const tested = isNull(node.right) ? [node.left] : isNull(node.left) ? [node.right] : [];
  const [whenTrue, whenFalse] = node.operator === "===" ? [[], tested] : [tested, []];
  return { label, isBoolean, whenTrue, whenFalse };
}

function negation(checker: Checker, operand: Expression): Condition {
  const { label, whenTrue, whenFalse } = checkCondition(checker, operand);
  return { label, isBoolean: true, whenTrue: whenFalse, whenFalse: whenTrue };
}

function connective(checker: Checker, node: ExpressionOf<"logic">): Condition {
  const isAnd = node.operator === "&&";
  const left = checkCondition(checker, node.left);
  const reaching = isAnd ? left.whenTrue : left.whenFalse;
  const right = provided(checker, left.label, reaching, () => checkCondition(checker, node.right));
  return {
    label: join(left.label, right.label),
    isBoolean: left.isBoolean && right.isBoolean,
    whenTrue: isAnd ? [...left.whenTrue, ...right.whenTrue] : [],
    whenFalse: isAnd ? [] : [...left.whenFalse, ...right.whenFalse],
  };
}

/** Checks part of an expression that runs only if a test came out one way. */
function provided<T>(checker: Checker, test: Label, nonNull: Expression[], check: () => T): T {
  const { control, narrowing } = checker;
  const { mark } = narrowing;
  checker.control = join(control, test);
  assume(checker, nonNull);
  const checked = check();
  narrowing.forget(mark);
  checker.control = control;
  return checked;
}

export function checkLogic(checker: Checker, node: ExpressionOf<"logic">): Checked {
  if (node.operator !== "??") {
    const { isBoolean, label } = connective(checker, node);
    return isBoolean ? { type: BOOLEAN, label } : checker.refuse("logic", node.at);
  }
  const left = checker.expression(node.left);
  const right = provided(checker, left.label, [], () => checker.unread(node.right));
  return anyOf(checker, [
    { type: present(left.type), label: left.label, at: node.at },
    placed(right, node.right.at),
  ]);
}

export function checkChoice(checker: Checker, node: ExpressionOf<"choose">): Checked {
  const test = checkCondition(checker, node.test);
  const before = checker.counts;
  const yes = provided(checker, test.label, test.whenTrue, () => checker.unread(node.yes));
  const afterYes = checker.counts;
  checker.counts = before;
  const no = provided(checker, test.label, test.whenFalse, () => checker.unread(node.no));
  checker.counts = larger(afterYes, checker.counts);
  const { type, label } = anyOf(checker, [placed(yes, node.yes.at), placed(no, node.no.at)]);
  return { type, label: join(label, test.label) };
}

/** Records and lists have no identity, so they can be compared only with null. */
export function areComparable(first: Type, second: Type): boolean {
  if (present(first) === NEVER || present(second) === NEVER) return true;
  const common = unify(present(first), present(second));
  return common !== undefined && common.kind !== "record" && common.kind !== "list";
}

export function checkBinary(checker: Checker, node: ExpressionOf<"binary">): Checked {
  const { operator, at } = node;
  const left = checker.expression(node.left);
  const right = checker.expression(node.right);
  const label = join(left.label, right.label);
  if (operator === "===" || operator === "!==") {
    return areComparable(left.type, right.type) ? { type: BOOLEAN, label } : checker.refuse("operands", at);
  }
  if (mayBeNull(left.type)) return checker.refuse("nullable", node.left.at);
  if (mayBeNull(right.type)) return checker.refuse("nullable", node.right.at);

  const type = unify(left.type, right.type);
  const isOrdering = operator.startsWith("<") || operator.startsWith(">");
  const allowed = isOrdering ? [INT, DAY, TEXT] : operator === "+" ? [INT, TEXT] : [INT];
  if (!type || (type !== NEVER && !allowed.includes(type))) return checker.refuse("operands", at);
  return { type: isOrdering ? BOOLEAN : type, label };
}
