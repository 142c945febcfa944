import type { Node, ObjectExpression, TemplateLiteral } from "@babel/types";
import type { Fault } from "../../../kernel/plans/language/diagnostics";
import { isBinaryOperator, type Expression } from "../../../kernel/plans/language/form";
import { MAX_TEXT_LENGTH } from "../../../kernel/plans/language/limits";
import { isGlobal, lowerCall } from "./call";
import { at, literal, type Lowering } from "./lowering";
import { HIDDEN_CHARACTER } from "./source";

/** Advice for what models often write. Whatever is neither here nor lowered below is refused too. */
const ADVICE: Partial<Record<Node["type"], Fault>> = {
  ArrowFunctionExpression: "functionValue",
  FunctionExpression: "functionValue",
  AssignmentExpression: "assignment",
  UpdateExpression: "assignment",
  SpreadElement: "spread",
  TSAsExpression: "cast",
  TSSatisfiesExpression: "cast",
  TSTypeAssertion: "cast",
  TSNonNullExpression: "cast",
  NewExpression: "construct",
  ClassExpression: "construct",
  ThisExpression: "construct",
  RegExpLiteral: "regex",
  BigIntLiteral: "number",
};

export function wholeNumber(node: Node): number | undefined {
  const isWhole = node.type === "NumericLiteral" && /^[\d_]+$/.test(node.extra!.raw as string);
  return isWhole && Number.isSafeInteger(node.value) ? node.value : undefined;
}

/** One level of an expression. What it holds goes through `Lowering.expression`, which bounds the depth. */
export function lowerExpression(lowering: Lowering, node: Node, awaited: boolean): Expression {
  const inner = (child: Node) => lowering.expression(child);
  switch (node.type) {
    case "StringLiteral":
      return lowerText(lowering, node, node.value);
    case "NumericLiteral":
      return wholeNumber(node) === undefined ? lowering.refuse("number", node) : literal(node, node.value);
    case "BooleanLiteral":
      return literal(node, node.value);
    case "NullLiteral":
      return literal(node, null);
    case "TemplateLiteral":
      return lowerTemplate(lowering, node);
    case "Identifier":
      if (isGlobal(lowering, node, "input")) return lowering.refuse("inputUse", node);
      if (isGlobal(lowering, node, "undefined")) return literal(node, null);
      return { is: "name", at: at(node), name: lowering.name(node) };
    case "ArrayExpression": {
      const items = node.elements.map((item) => (item ? inner(item) : lowering.refuse("expression", node)));
      return { is: "list", at: at(node), items };
    }
    case "ObjectExpression":
      return lowerRecord(lowering, node);
    case "MemberExpression":
    case "OptionalMemberExpression": {
      if (node.computed) return lowering.refuse("computed", node.property);
      const name = lowering.fieldName(node.property);
      if (isGlobal(lowering, node.object, "input")) return { is: "input", at: at(node), name };
      const optional = node.type === "OptionalMemberExpression";
      return { is: "field", at: at(node), of: inner(node.object), name, optional };
    }
    case "CallExpression":
    case "OptionalCallExpression":
      return lowerCall(lowering, node, awaited);
    case "AwaitExpression":
      return lowering.expression(node.argument, true);
    case "UnaryExpression": {
      if (node.operator === "!") return { is: "not", at: at(node), of: inner(node.argument) };
      if (node.operator !== "-") return lowering.refuse("operator", node);
      const whole = wholeNumber(node.argument);
      if (whole !== undefined) return literal(node, 0 - whole);
      return {
        is: "binary",
        at: at(node),
        operator: "-",
        left: literal(node, 0),
        right: inner(node.argument),
      };
    }
    case "BinaryExpression": {
      const { operator } = node;
      if (operator === "==" || operator === "!=") return lowering.refuse("looseEquality", node);
      if (!isBinaryOperator(operator)) return lowering.refuse("operator", node);
      return { is: "binary", at: at(node), operator, left: inner(node.left), right: inner(node.right) };
    }
    case "LogicalExpression": {
      const { operator } = node;
      return { is: "logic", at: at(node), operator, left: inner(node.left), right: inner(node.right) };
    }
    case "ConditionalExpression": {
      const test = inner(node.test);
      const branch = (child: Node) => lowering.expression(child, awaited);
      return { is: "choose", at: at(node), test, yes: branch(node.consequent), no: branch(node.alternate) };
    }
    default:
      return lowering.refuse(ADVICE[node.type] ?? "expression", node);
  }
}

function lowerText(lowering: Lowering, node: Node, text: string): Expression {
  if (text.length > MAX_TEXT_LENGTH) return lowering.refuse("value", node);
  return HIDDEN_CHARACTER.test(text) ? lowering.refuse("hiddenCharacter", node) : literal(node, text);
}

function lowerTemplate(lowering: Lowering, node: TemplateLiteral): Expression {
  if (node.expressions.length === 0) return lowerText(lowering, node, node.quasis[0]!.value.cooked!);
  const parts = node.quasis.flatMap((quasi, index) => {
    const text = quasi.value.cooked ? [lowerText(lowering, quasi, quasi.value.cooked)] : [];
    const following = node.expressions[index];
    return following ? [...text, lowering.expression(following)] : text;
  });
  return { is: "template", at: at(node), parts };
}

function lowerRecord(lowering: Lowering, node: ObjectExpression): Expression {
  const fields: [string, Expression][] = [];
  for (const property of node.properties) {
    if (property.type === "SpreadElement") lowering.refuse("spread", property);
    else if (property.type !== "ObjectProperty" || property.computed) lowering.refuse("property", property);
    else fields.push([lowering.fieldName(property.key), lowering.expression(property.value)]);
  }
  return { is: "record", at: at(node), fields };
}
