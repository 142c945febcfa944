import type { Identifier, Node } from "@babel/types";
import { Diagnostics, type Fault } from "../../../kernel/plans/language/diagnostics";
import {
  IDENTIFIER,
  isFieldName,
  position,
  type Expression,
  type Position,
} from "../../../kernel/plans/language/form";
import { MAX_DEPTH } from "../../../kernel/plans/language/limits";

export const at = ({ loc }: Node): Position => position(loc!.start.line, loc!.start.column + 1);

/** The text of a literal in any kind of quotes. */
export function literalText(node: Node | null | undefined): string | undefined {
  if (node?.type === "StringLiteral") return node.value;
  if (node?.type !== "TemplateLiteral" || node.expressions.length > 0) return undefined;
  return node.quasis[0]!.value.cooked ?? undefined;
}

/** What lowering one file keeps track of. It reports a fault and goes on, so one turn can repair several. */
export class Lowering {
  readonly diagnostics = new Diagnostics();
  /** Tells `list.find(…)` from `docs.read(…)`. Whether a name may be used is the checker's question. */
  private readonly locals = new Set<string>();
  private readonly declared: string[] = [];
  private depth = 0;

  constructor(
    private readonly source: string,
    private readonly lowerExpression: (lowering: Lowering, node: Node, awaited: boolean) => Expression,
  ) {}

  /** `awaited` says that the expression stands directly after `await` or `return`. */
  expression(node: Node, awaited = false): Expression {
    return this.nested(node, () => this.lowerExpression(this, node, awaited)) ?? literal(node, null);
  }

  /** Returns a stand-in for the refused syntax. */
  refuse(fault: Fault, node: Node): Expression {
    this.diagnostics.add(fault, at(node));
    return literal(node, null);
  }

  nested<T>(node: Node, lower: () => T): T | undefined {
    if (this.depth >= MAX_DEPTH) return void this.refuse("depth", node);
    this.depth++;
    const lowered = lower();
    this.depth--;
    return lowered;
  }

  scoped<T>(lower: () => T): T {
    const outer = this.declared.length;
    const lowered = lower();
    for (const name of this.declared.splice(outer)) this.locals.delete(name);
    return lowered;
  }

  declare(node: Identifier): string {
    if (!this.locals.has(node.name)) this.declared.push(node.name);
    this.locals.add(node.name);
    return this.name(node);
  }

  isLocal(name: string): boolean {
    return this.locals.has(name);
  }

  name(node: Identifier): string {
    const escaped = this.source.slice(node.start!, node.start! + node.name.length) !== node.name;
    if (escaped || !IDENTIFIER.test(node.name)) this.refuse("identifier", node);
    return node.name;
  }

  fieldName(key: Node): string {
    const name = key.type === "Identifier" ? this.name(key) : (literalText(key) ?? "");
    if (!isFieldName(name)) this.refuse("fieldName", key);
    return name;
  }
}

export function literal(node: Node, value: string | number | boolean | null): Expression {
  return { is: "literal", at: at(node), value };
}
