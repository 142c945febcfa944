import type { CallExpression, Node, OptionalCallExpression } from "@babel/types";
import { FAILURE_CODE, type Expression } from "../../../kernel/plans/language/form";
import { at, literalText, type Lowering } from "./lowering";
import { lowerRoutine } from "./statement";

type Call = CallExpression | OptionalCallExpression;
const MAX_LITERAL_LENGTH = 80;

export function isGlobal(lowering: Lowering, node: Node, name: string): boolean {
  return node.type === "Identifier" && node.name === name && !lowering.isLocal(lowering.name(node));
}

export function lowerCall(lowering: Lowering, node: Call, awaited: boolean): Expression {
  const { callee } = node;
  if (node.typeParameters) return lowering.refuse("routine", node.typeParameters);
  if (node.optional) return lowering.refuse("callee", node);
  if (callee.type === "Identifier") return lowerNamedCall(lowering, node, lowering.name(callee));
  if (callee.type !== "MemberExpression" && callee.type !== "OptionalMemberExpression") {
    return lowering.refuse(callee.type === "Import" ? "importForm" : "callee", node);
  }
  if (callee.computed) return lowering.refuse("computed", callee.property);
  const name = lowering.fieldName(callee.property);
  const { object } = callee;

  if (object.type === "MemberExpression" && !object.computed && isGlobal(lowering, object.object, "emit")) {
    return lowerCrossing(lowering, node, `${lowering.fieldName(object.property)}.${name}`, true, awaited);
  }
  if (object.type === "Identifier" && !lowering.isLocal(object.name)) {
    return lowerCrossing(lowering, node, `${lowering.name(object)}.${name}`, false, awaited);
  }

  const of = lowering.expression(object);
  const [first] = node.arguments;
  const callback = first?.type === "ArrowFunctionExpression" ? lowerRoutine(lowering, first) : undefined;
  const args = node.arguments.slice(callback ? 1 : 0).map((argument) => lowering.expression(argument));
  const optional = callee.type === "OptionalMemberExpression";
  return { is: "method", at: at(callee.property), of, name, optional, args, ...(callback && { callback }) };
}

function lowerNamedCall(lowering: Lowering, node: Call, name: string): Expression {
  const only = node.arguments.length === 1 ? literalText(node.arguments[0]) : undefined;
  if (name === "fail") {
    if (only === undefined || !FAILURE_CODE.test(only)) return lowering.refuse("failCode", node);
    return { is: "fail", at: at(node), code: only };
  }
  if (name === "money" || name === "day") {
    if (only && only.length <= MAX_LITERAL_LENGTH && /^[ -~]+$/.test(only))
      return { is: name, at: at(node), text: only };
    return lowering.refuse(`${name}Literal`, node);
  }
  const args = node.arguments.map((argument) => lowering.expression(argument));
  return { is: "call", at: at(node), name, args };
}

function lowerCrossing(
  lowering: Lowering,
  node: Call,
  operation: string,
  emit: boolean,
  awaited: boolean,
): Expression {
  const lowered = node.arguments.map((argument) => lowering.expression(argument));
  const [first = { is: "record", at: at(node), fields: [] }] = lowered;
  // `Math.max(a, b)` is lowered too, so that it gets the same answer as any other unknown name.
  const args: Expression = lowered.length > 1 ? { is: "list", at: first.at, items: lowered } : first;
  return { is: "cross", at: at(node), operation, emit, awaited, args };
}
