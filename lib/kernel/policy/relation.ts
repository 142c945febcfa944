import type { Expr } from "@cedar-policy/cedar-wasm/nodejs";
import { literalOf, nodeOf, pathOf, type Path } from "./expression";

/** A whole number of times an attribute. */
export interface Term {
  times: number;
  path: Path;
}

/** Two attributes compared in size, as in `context.amount > 3 * context.payee.median`. */
export interface Relation {
  operator: string;
  left: Term;
  right: Term;
}

function termOf(expression: Expr): Term | undefined {
  const path = pathOf(expression);
  if (path) return { times: 1, path };
  const [operator, { left, right }] = nodeOf(expression);
  if (operator !== "*") return undefined;
  const [times, multiplied] = [literalOf(left) ?? literalOf(right), pathOf(left) ?? pathOf(right)];
  return typeof times === "number" && multiplied ? { times, path: multiplied } : undefined;
}

export function relationOf(expression: Expr): Relation | undefined {
  const [operator, operands] = nodeOf(expression);
  if (!["<", "<=", ">", ">="].includes(operator)) return undefined;
  const [left, right] = [termOf(operands.left), termOf(operands.right)];
  return left && right && { operator, left, right };
}
