import type { Expr, PolicyJson } from "@cedar-policy/cedar-wasm/nodejs";

export type Literal = string | number | boolean;

/** A variable and the attributes read from it, as in `["context", "payee", "country"]`. */
export type Path = readonly string[];

interface Operands {
  left: Expr;
  right: Expr;
  arg: Expr;
  attr: string | string[];
}

/** Cedar's JSON form gives each node one key, which is its operator. */
export function nodeOf(expression: Expr): [operator: string, operands: Operands] {
  return Object.entries(expression)[0] as unknown as [string, Operands];
}

export function childrenOf(expression: Expr): Expr[] {
  const [operator, operands] = nodeOf(expression);
  if (operator === "Value" || operator === "Var" || operator === "Slot") return [];
  if (operator === "like" || operator === "has" || operator === ".") return [operands.left];
  return Object.values(operands).filter((operand) => typeof operand === "object") as Expr[];
}

export function depthOf(expression: Expr): number {
  return 1 + childrenOf(expression).reduce((deepest, child) => Math.max(deepest, depthOf(child)), 0);
}

export function pathOf(expression: Expr): Path | undefined {
  const [operator, operands] = nodeOf(expression);
  if (operator === "Var") return [operands as unknown as string];
  const parent = operator === "." ? pathOf(operands.left) : undefined;
  return parent && parent.concat(operands.attr);
}

export function literalOf(expression: Expr): Literal | undefined {
  const [operator, value] = nodeOf(expression) as [string, unknown];
  return operator === "Value" && typeof value !== "object" ? (value as Literal) : undefined;
}

export function literalsOf(expression: Expr): Literal[] | undefined {
  if (nodeOf(expression)[0] !== "Set") return undefined;
  const literals = childrenOf(expression).map(literalOf);
  return literals.includes(undefined) ? undefined : (literals as Literal[]);
}

/** The operands of a chain of `&&`, in the order in which Cedar evaluates them. */
export function conjunctsOf(expression: Expr): Expr[] {
  return nodeOf(expression)[0] === "&&" ? childrenOf(expression).flatMap(conjunctsOf) : [expression];
}

/** A rule's `when` and `unless` clauses as one ordered list of things that must be true. */
export function conditionsOf({ conditions }: PolicyJson): Expr[] {
  return conditions.flatMap(({ kind, body }) =>
    kind === "when" ? conjunctsOf(body) : [{ "!": { arg: body } }],
  );
}

const MIRRORED: Record<string, string> = {
  "==": "==",
  "!=": "!=",
  "<": ">",
  "<=": ">=",
  ">": "<",
  ">=": "<=",
};

/** An attribute tested against literals alone. The operator `oneOf` stands for `[…].contains(attribute)`. */
interface Comparison {
  path: Path;
  operator: string;
  literals: Literal[];
}

export function comparisonOf(expression: Expr): Comparison | undefined {
  const [operator, { left, right }] = nodeOf(expression);
  const against = (attribute: Expr, as: string, literals: (Literal | undefined)[] | undefined) => {
    const path = pathOf(attribute);
    if (!path || !literals || literals.includes(undefined)) return undefined;
    return { path, operator: as, literals: literals as Literal[] };
  };
  if (operator === "contains") return against(right, "oneOf", literalsOf(left));
  if (!Object.hasOwn(MIRRORED, operator)) return undefined;
  return (
    against(left, operator, [literalOf(right)]) ?? against(right, MIRRORED[operator]!, [literalOf(left)])
  );
}

/** The attribute whose presence a `has` tests. */
export function presenceOf(expression: Expr): Path | undefined {
  const [operator, operands] = nodeOf(expression);
  return operator === "has" ? pathOf(operands.left)?.concat(operands.attr) : undefined;
}

/** A use of the request. With `literals`, only its type and how it compares with those can matter. */
export interface Read {
  path: Path;
  literals?: Literal[];
}

export function readsOf(expression: Expr): Read[] {
  const comparison = comparisonOf(expression);
  if (comparison) return [comparison];
  const present = presenceOf(expression);
  if (present) return [{ path: present, literals: [] }];
  const path = pathOf(expression);
  return path ? [{ path }] : childrenOf(expression).flatMap(readsOf);
}
