import { formatMoney, parseMoney } from "../../money/money";
import { isRefusal } from "../../refusal";
import { isDay } from "../language/days";
import type { Expression, ExpressionOf } from "../language/form";
import { MAX_INPUTS, MAX_LIST_LENGTH } from "../language/limits";
import { AUTHOR } from "../language/origins";
import { NAMED_TYPES } from "../language/services";
import * as types from "../language/types";
import { keyOf } from "./assume";
import { placed, type Checked, type Checker } from "./checker";
import { checkBinary, checkChoice, checkCondition, checkLogic } from "./condition";
import { join } from "./labels";
import { checkMethod } from "./methods";
import { checkCrossing } from "./operation-call";
import { checkCall } from "./routine";
import { anyOf, checkFields, checkSize, fieldOf } from "./values";

const { BOOLEAN, DAY, INT, MONEY, NEVER, NULL, TEXT } = types;
const LITERAL_TYPES = { string: TEXT, number: INT, boolean: BOOLEAN };

export function checkExpression(checker: Checker, node: Expression, isUnread = false): Checked {
  checker.enter(node.at);
  const checked = checkNode(checker, node);
  checker.leave();
  const { type } = checked;
  checkSize(checker, type, node.at);
  if (type === types.NOTHING && !isUnread) return checker.refuse("noResult", node.at);
  const isNarrowed = types.mayBeNull(type) && checker.narrowing.has(keyOf(checker, node));
  return isNarrowed ? { ...checked, type: types.present(type) } : checked;
}

const constant = (type: types.Type, literal: string | number | boolean): Checked => ({
  type,
  label: AUTHOR,
  known: { literal },
});

function checkNode(checker: Checker, node: Expression): Checked {
  switch (node.is) {
    case "literal":
      if (node.value === null) return { type: NULL, label: 0 };
      return constant(LITERAL_TYPES[typeof node.value as keyof typeof LITERAL_TYPES], node.value);
    case "money": {
      const amount = parseMoney(node.text, checker.surface.rules);
      return isRefusal(amount)
        ? checker.refuse("moneyLiteral", node.at)
        : constant(MONEY, formatMoney(amount));
    }
    case "day":
      return isDay(node.text) ? constant(DAY, node.text) : checker.refuse("dayLiteral", node.at);
    case "fail":
      checker.survival = [checker.control, checker.frame.caller].reduce(join, checker.survival);
      return { type: NEVER, label: 0 };
    case "name": {
      const variable = checker.frame.variables.get(node.name);
      if (variable) return variable;
      const isFunction = checker.frame.unit.functions.has(node.name);
      return isFunction ? checker.refuse("functionValue", node.at) : checker.ungranted(node.at);
    }
    case "input":
      return checkInput(checker, node);
    case "template": {
      const parts = node.parts.map((part) => {
        const { type, label } = checkExpression(checker, part);
        if (types.mayBeNull(type)) checker.refuse("nullable", part.at);
        else if (![TEXT, INT, DAY, MONEY, BOOLEAN, NEVER].includes(type)) checker.refuse("template", part.at);
        return label;
      });
      return { type: TEXT, label: parts.reduce(join, 0) };
    }
    case "list": {
      if (node.items.length > MAX_LIST_LENGTH) checker.giveUp("value", node.at);
      const items = node.items.map((item) => placed(checkExpression(checker, item), item.at));
      const { type, label } = anyOf(checker, items);
      return { type: types.listOf(type, items.length), label };
    }
    case "record": {
      const fields = [...checkFields(checker, node)];
      const type = types.recordOf(new Map(fields.map(([name, field]) => [name, field.type])));
      return { type, label: fields.map(([, field]) => field.label).reduce(join, 0) };
    }
    case "field":
      return through(checker, node, (owner) => fieldOf(checker, owner, node.name, node.at));
    case "method":
      return through(checker, node, (owner) => checkMethod(checker, owner, node));
    case "not":
      return { type: BOOLEAN, label: checkCondition(checker, node).label };
    case "binary":
      return checkBinary(checker, node);
    case "logic":
      return checkLogic(checker, node);
    case "choose":
      return checkChoice(checker, node);
    case "call":
      return checkCall(checker, node);
    case "cross":
      return checkCrossing(checker, node);
  }
}

function checkInput(checker: Checker, { name, at }: ExpressionOf<"input">): Checked {
  if (checker.frame.unit.library !== undefined) return checker.refuse("inputUse", at);
  const type = checker.inputs.get(name)?.type ?? "Text";
  checker.inputs.set(name, { type, at });
  if (checker.inputs.size > MAX_INPUTS) checker.giveUp("entries", at);
  return {
    type: NAMED_TYPES.get(type)!,
    label: AUTHOR,
    known: { input: name },
    identity: { path: `input.${name}`, declared: -1 },
  };
}

/** A field or method of a value that must not be null, unless it is reached with `?.`. */
function through(
  checker: Checker,
  node: ExpressionOf<"field" | "method">,
  use: (owner: Checked) => Checked,
): Checked {
  const owner = checkExpression(checker, node.of);
  if (!types.mayBeNull(owner.type)) return use(owner);
  if (!node.optional) checker.refuse("nullable", node.of.at);
  const outer = checker.control;
  checker.control = join(outer, owner.label);
  const { type, label } = use({ type: types.present(owner.type), label: owner.label });
  checker.control = outer;
  return { type: node.optional ? types.nullable(type) : type, label: join(label, owner.label) };
}
