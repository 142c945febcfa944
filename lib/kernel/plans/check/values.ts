import type { ExpressionOf, Position } from "../language/form";
import { MAX_CELLS } from "../language/limits";
import { BOOLEAN, INT, MONEY, NEVER, TEXT, unify, type Type } from "../language/types";
import { placed, REFUSED, type Checked, type Checker, type Placed } from "./checker";
import { join } from "./labels";

const MAX_TYPE_NODES = 400;

export function checkSize(checker: Checker, type: Type, at: Position): void {
  if (type.nodes > MAX_TYPE_NODES || (checker.surface.rules < 2 && type.cells > MAX_CELLS))
    checker.giveUp("value", at);
  checker.spend(at, type.nodes >> 3, 0);
}

export function checkFields(checker: Checker, node: ExpressionOf<"record">) {
  const fields = new Map<string, Placed>();
  for (const [name, value] of node.fields) {
    if (fields.has(name)) checker.refuse("duplicate", value.at);
    fields.set(name, placed(checker.expression(value), value.at));
  }
  return fields;
}

/** A value that is one of several. */
export function anyOf(checker: Checker, options: Placed[]): Checked {
  let { type, label } = REFUSED;
  for (const option of options) {
    type = unify(type, option.type) ?? checker.refuse("branches", option.at).type;
    label = join(label, option.label);
    checkSize(checker, type, option.at);
  }
  return { type, label };
}

export function fieldOf(
  checker: Checker,
  { type, label, identity }: Checked,
  name: string,
  at: Position,
): Checked {
  if (type === NEVER) return REFUSED;
  if (name === "length" && (type === TEXT || type.kind === "list")) return { type: INT, label };
  if (name === "currency" && type === MONEY) return { type: TEXT, label };
  if (type.kind === "list" && checker.surface.rules >= 2)
    return name === "cutShort"
      ? { type: BOOLEAN, label }
      : checker.refuse("field", at, ["length", "cutShort"]);
  if (type.kind !== "record") return checker.refuse("field", at, type === MONEY ? ["currency"] : []);
  const field = type.fields.get(name);
  if (!field) return checker.refuse("field", at, type.name ? type.fields.keys() : []);
  return {
    type: field,
    label: join(label, type.marks?.get(name) ?? 0),
    identity: identity && { ...identity, path: `${identity.path}.${name}` },
  };
}
