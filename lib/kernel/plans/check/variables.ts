import type { Pattern, Position, StatementOf } from "../language/form";
import { BUILT_INS } from "../language/link";
import { fits, mayBeNull, NEVER, nullable, unify } from "../language/types";
import { checkAnnotation } from "./annotation";
import { assume } from "./assume";
import { REFUSED, whole, type Checked, type Checker, type Frame } from "./checker";
import { ungrouped } from "./groups";
import { Cell, cellFrom, flow, join, meet, type Label } from "./labels";
import { checkSize, fieldOf } from "./values";

export function bindPattern(checker: Checker, pattern: Pattern, value: Checked, mutable = false): void {
  const { at, names, annotation } = pattern;
  const claimed = annotation ? checkAnnotation(checker, value.type, annotation) : NEVER;
  if (typeof names !== "string") {
    checker.spend(at, names.length, names.length);
    for (const [key, name] of names) declare(checker, name, at, partOf(checker, value, key, at), mutable);
    return;
  }
  // An annotation can only make room in a `let` for later values, each of which is checked in turn.
  const type = mutable ? (unify(claimed, value.type) ?? value.type) : value.type;
  checkSize(checker, type, at);
  declare(checker, names, at, { ...value, type }, mutable);
  if (mutable && !mayBeNull(value.type)) assume(checker, [{ is: "name", at, name: names }]);
}

function partOf(checker: Checker, value: Checked, key: string | number, at: Position): Checked {
  const { type, label } = value;
  if (mayBeNull(type)) return checker.refuse("nullable", at);
  if (typeof key === "string") return fieldOf(checker, value, key, at);
  if (type.kind === "list") return { type: nullable(type.of), label };
  return type === NEVER ? REFUSED : checker.refuse("mismatch", at, ["List"]);
}

/** Whether a plan's own name would hide the operations of a declared key, as `docs` would `docs.read`. */
export function hidesOperation(checker: Checker, name: string): boolean {
  for (const [key, { provision }] of checker.declared) {
    if (key[name.length] === "." && key.startsWith(name) && provision.operation.class !== "emit") return true;
  }
  return false;
}

function declare(checker: Checker, name: string, at: Position, value: Checked, mutable: boolean): void {
  const { variables, names, unit } = checker.frame;
  const isTaken = BUILT_INS.has(name) || variables.has(name) || unit.functions.has(name);
  if (isTaken || (unit.library === undefined && hidesOperation(checker, name)))
    checker.refuse("shadowing", at);
  if (!variables.has(name)) names.push(name);
  const version = checker.versions++;
  const cell = mutable
    ? cellFrom(whole(value), (origins) => checker.owners.keptSince(version, origins))
    : undefined;
  const tested = mutable && checker.surface.rules >= 2 ? nestedTests(checker.frame) : undefined;
  variables.set(name, {
    type: mutable ? ungrouped(value.type) : value.type,
    label: cell ?? value.label,
    known: mutable ? undefined : value.known,
    identity: mutable ? undefined : (value.identity ?? { path: String(version), declared: version }),
    cell,
    tested,
    version,
    callbacks: checker.callbacks,
  });
}

function nestedTests(frame: Frame): Cell {
  const tested = new Cell();
  if (frame.tested) flow(tested, frame.tested);
  return (frame.tested = tested);
}

export function noteTest({ frame: { tested } }: Checker, test: Label): void {
  if (tested) flow(test, tested);
}

export function checkAssignment(checker: Checker, node: StatementOf<"assign">): void {
  const { name, at } = node;
  const value = checker.expression(node.value);
  const variable = checker.frame.variables.get(name);
  if (!variable?.cell) return void checker.refuse("assignment", at);
  if (variable.callbacks < checker.callbacks) checker.refuse("impureCallback", at);
  // A variable of type `NEVER` is never reached, or has been refused already.
  if (variable.type !== NEVER && !fits(value.type, variable.type)) checker.refuse("assigned", node.value.at);
  checkSize(checker, variable.type, at);
  // What decided that the variable exists at all does not decide which value it has.
  const control = variable.tested ? meet(checker.control, variable.tested) : checker.control;
  flow(join(whole(value), control), variable.cell);
  variable.version = checker.versions++;
  if (!mayBeNull(value.type)) assume(checker, [{ is: "name", at, name }]);
}

export function scoped<T>(checker: Checker, check: () => T): T {
  const { names, variables, tested } = checker.frame;
  const outer = names.length;
  const checked = check();
  checker.frame.tested = tested;
  for (const name of names.splice(outer)) variables.delete(name);
  return checked;
}
