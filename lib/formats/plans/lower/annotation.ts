import type { Node, TSTypeElement } from "@babel/types";
import type { Annotation } from "../../../kernel/plans/language/form";
import { at, type Lowering } from "./lowering";

const KEYWORDS: Partial<Record<Node["type"], string>> = {
  TSStringKeyword: "Text",
  TSNumberKeyword: "Int",
  TSBooleanKeyword: "Boolean",
  TSNullKeyword: "null",
  TSUndefinedKeyword: "null",
  TSVoidKeyword: "null",
  // These two say nothing, and the checker goes on with the type that it inferred.
  TSAnyKeyword: "unknown",
  TSUnknownKeyword: "unknown",
};

const LITERALS: Partial<Record<Node["type"], string>> = {
  StringLiteral: "Text",
  NumericLiteral: "Int",
  BooleanLiteral: "Boolean",
};

const named = (node: Node, name: string): Annotation => ({ is: "named", at: at(node), name });

export function lowerAnnotation(lowering: Lowering, node: Node): Annotation {
  const lowered = lowering.nested(node, () => lowerType(lowering, node));
  if (!lowered) lowering.refuse("annotation", node);
  return lowered ?? named(node, "unknown");
}

function lowerType(lowering: Lowering, node: Node): Annotation | undefined {
  const inner = (type: Node) => lowerAnnotation(lowering, type);
  switch (node.type) {
    case "TSTypeAnnotation":
    case "TSParenthesizedType":
      return inner(node.typeAnnotation);
    case "TSTypeOperator":
      return node.operator === "readonly" ? inner(node.typeAnnotation) : undefined;
    case "TSArrayType":
      return { is: "list", at: at(node), of: inner(node.elementType) };
    case "TSUnionType":
      return { is: "union", at: at(node), options: node.types.map(inner) };
    case "TSTypeLiteral":
      return lowerMembers(lowering, node, node.members);
    case "TSInterfaceBody":
      return lowerMembers(lowering, node, node.body);
    case "TSTypeReference": {
      if (node.typeName.type !== "Identifier") return undefined;
      const name = lowering.name(node.typeName);
      const [argument, extra] = node.typeParameters?.params ?? [];
      if (!argument) return named(node, name);
      if (extra) return undefined;
      if (name === "Promise" || name === "Readonly") return inner(argument);
      const isList = name === "Array" || name === "ReadonlyArray" || name === "List";
      return isList ? { is: "list", at: at(node), of: inner(argument) } : undefined;
    }
    default: {
      const name = node.type === "TSLiteralType" ? LITERALS[node.literal.type] : KEYWORDS[node.type];
      return name === undefined ? undefined : named(node, name);
    }
  }
}

function lowerMembers(lowering: Lowering, node: Node, members: TSTypeElement[]): Annotation | undefined {
  const fields: [string, Annotation][] = [];
  for (const member of members) {
    if (member.type !== "TSPropertySignature" || member.computed || !member.typeAnnotation) return undefined;
    const type = lowerAnnotation(lowering, member.typeAnnotation);
    fields.push([
      lowering.fieldName(member.key),
      member.optional ? { is: "union", at: type.at, options: [type, named(member, "null")] } : type,
    ]);
  }
  return { is: "record", at: at(node), fields };
}
