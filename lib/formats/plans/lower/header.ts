import type { Node } from "@babel/types";
import { operationNameSchema } from "../../../kernel/catalogue/names";
import type { Fault } from "../../../kernel/plans/language/diagnostics";
import { INPUT_TYPES, type Declaration, type LoweredPlan } from "../../../kernel/plans/language/form";
import { wholeNumber } from "./expression";
import { at, literalText, type Lowering } from "./lowering";

type Header = Pick<LoweredPlan, "declared" | "inputs">;

function* membersOf(lowering: Lowering, node: Node, fault: Fault): Generator<[string, Node, key: Node]> {
  if (node.type !== "ObjectExpression") return void lowering.refuse(fault, node);
  const seen = new Set<string>();
  for (const property of node.properties) {
    if (property.type !== "ObjectProperty" || property.computed) {
      lowering.refuse(fault, property);
      continue;
    }
    const { key, value } = property;
    const name = key.type === "Identifier" ? lowering.name(key) : (literalText(key) ?? "");
    if (seen.has(name)) lowering.refuse("duplicate", key);
    seen.add(name);
    yield [name, value, key];
  }
}

export function lowerHeader(lowering: Lowering, node: Node): Header {
  const header: Header = { declared: [], inputs: [] };
  const declare = (section: Declaration["section"], operation: string | undefined, where: Node) => {
    if (!operationNameSchema.safeParse(operation).success) lowering.refuse("needs", where);
    const declaration: Declaration = { at: at(where), section, operation: operation ?? "" };
    header.declared.push(declaration);
    return declaration;
  };

  for (const [section, value, key] of membersOf(lowering, node, "header")) {
    if (section === "needs") {
      if (value.type !== "ArrayExpression") lowering.refuse("needs", value);
      else for (const item of value.elements) declare(section, literalText(item), item ?? value);
    } else if (section === "emits" || section === "effects") {
      for (const [operation, bound, name] of membersOf(lowering, value, "bound")) {
        lowerBound(lowering, bound, declare(section, operation, name));
      }
    } else if (section === "inputs") {
      for (const [, written, name] of membersOf(lowering, value, "inputType")) {
        const type = INPUT_TYPES.find((candidate) => candidate === literalText(written));
        if (type) header.inputs.push([lowering.fieldName(name), type]);
        else lowering.refuse("inputType", written);
      }
    } else lowering.refuse("header", key);
  }
  return header;
}

function lowerBound(lowering: Lowering, node: Node, declaration: Declaration): void {
  for (const [name, value] of membersOf(lowering, node, "bound")) {
    const count = wholeNumber(value);
    const amount = literalText(value);
    if (name === "calls" && count !== undefined) declaration.calls = count;
    else if ((name === "each" || name === "total") && amount && /^[ -~]{1,80}$/.test(amount))
      declaration[name] = amount;
    else lowering.refuse("bound", value);
  }
}
