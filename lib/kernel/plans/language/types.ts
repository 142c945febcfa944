import type { Origins } from "./origins";

type HandleName = "Payee" | "Account" | "BankRecord" | "Secret";

interface Measures {
  /** The size of the type itself, which bounds the cost of comparing it. */
  nodes: number;
  /** The most scalars that a value of it can hold. */
  cells: number;
  /** Origins that come with some of its fields, at any depth. */
  marked: Origins;
}

/** How the lengths of the lists that `groupBy` makes hang together. `check/groups.ts` explains it. */
export interface Grouping {
  /** It is no longer than one group of this grouping. */
  within?: number | undefined;
  /** Its items stand for different groups of this grouping, which together hold at most `max` rows. */
  splits?: number | undefined;
}

export type Type = Measures &
  (
    | { kind: "never" | "null" | "Boolean" | "Int" | "Text" | "Day" | "Money" }
    | { kind: "handle"; name: HandleName }
    | { kind: "nullable"; of: Type }
    | ({ kind: "list"; of: Type; max: number } & Grouping)
    | { kind: "record"; fields: Map<string, Type>; name?: string; marks?: Map<string, Origins> }
  );

export type ListType = Extract<Type, { kind: "list" }>;
type RecordType = Extract<Type, { kind: "record" }>;

const SCALAR: Measures = { nodes: 1, cells: 1, marked: 0 };

/** No value has this type. It also stands for an expression that has already been refused. */
export const NEVER: Type = { kind: "never", ...SCALAR };
export const NULL: Type = { kind: "null", ...SCALAR };
/** What an action gives back. It is null at run time, and reading anything from it is a mistake. */
export const NOTHING: Type = { kind: "null", ...SCALAR };
export const BOOLEAN: Type = { kind: "Boolean", ...SCALAR };
export const INT: Type = { kind: "Int", ...SCALAR };
export const TEXT: Type = { kind: "Text", ...SCALAR };
export const DAY: Type = { kind: "Day", ...SCALAR };
export const MONEY: Type = { kind: "Money", ...SCALAR };
export const PAYEE: Type = { kind: "handle", name: "Payee", ...SCALAR };
export const ACCOUNT: Type = { kind: "handle", name: "Account", ...SCALAR };
export const BANK_RECORD: Type = { kind: "handle", name: "BankRecord", ...SCALAR };
export const SECRET: Type = { kind: "handle", name: "Secret", ...SCALAR };

export function nullable(of: Type): Type {
  if (of === NEVER || of.kind === "null") return NULL;
  return of.kind === "nullable"
    ? of
    : { kind: "nullable", of, nodes: of.nodes + 1, cells: of.cells, marked: of.marked };
}

export const mayBeNull = (type: Type) => type.kind === "null" || type.kind === "nullable";
export const present = (type: Type): Type =>
  type.kind === "nullable" ? type.of : type.kind === "null" ? NEVER : type;

export function listOf(of: Type, max: number, { within, splits }: Grouping = {}): ListType {
  const measures = { nodes: of.nodes + 1, cells: 1 + max * of.cells, marked: of.marked };
  return { kind: "list", of, max, within, splits, ...measures };
}

export function recordOf(fields: Map<string, Type>, name?: string, marks?: Map<string, Origins>): RecordType {
  const record: RecordType = { kind: "record", fields, name, marks, ...SCALAR };
  for (const [key, field] of fields) {
    record.nodes += field.nodes;
    record.cells += field.cells;
    record.marked |= field.marked | (marks?.get(key) ?? 0);
  }
  return record;
}

/** The narrowest type of both, if there is one. A field that only one record has may be null. */
export function unify(first: Type, second: Type): Type | undefined {
  if (first === second || second === NEVER) return first;
  if (first === NEVER) return second;
  if (first.kind === "null" && second.kind === "null") return NOTHING;
  if (mayBeNull(first) || mayBeNull(second)) {
    const inner = unify(present(first), present(second));
    return inner && nullable(inner);
  }
  if (first.kind === "list" && second.kind === "list") {
    const item = unify(first.of, second.of);
    const common = (key: keyof Grouping) => (first[key] === second[key] ? first[key] : undefined);
    const grouping = { within: common("within"), splits: common("splits") };
    return item && listOf(item, Math.max(first.max, second.max), grouping);
  }
  if (first.kind !== "record" || second.kind !== "record") return undefined;
  const fields = new Map<string, Type>();
  const marks = new Map<string, Origins>();
  for (const key of new Set([...first.fields.keys(), ...second.fields.keys()])) {
    const field = unify(first.fields.get(key) ?? NULL, second.fields.get(key) ?? NULL);
    if (!field) return undefined;
    fields.set(key, field);
    marks.set(key, (first.marks?.get(key) ?? 0) | (second.marks?.get(key) ?? 0));
  }
  return recordOf(fields, undefined, marks);
}

/**
 * Whether every value of `type` is one of `target`. Extra fields do not fit: a type that forgot a text field
 * could later be unified with one that has a handle of the same name.
 */
export function fits(type: Type, target: Type): boolean {
  if (type === target || type === NEVER) return true;
  if (target.kind === "nullable") return fits(present(type), target.of);
  if (type.kind === "list" && target.kind === "list")
    return type.max <= target.max && fits(type.of, target.of);
  if (type.kind !== "record" || target.kind !== "record") return false;
  return (
    [...type.fields.keys()].every((key) => target.fields.has(key)) &&
    [...target.fields].every(([key, field]) => fits(type.fields.get(key) ?? NULL, field))
  );
}

/** As TypeScript would write it. Only for the catalogue's types: a plan's field names are untrusted text. */
export function typeName(type: Type): string {
  switch (type.kind) {
    case "handle":
      return type.name;
    case "nullable":
      return `${typeName(type.of)} | null`;
    case "list":
      return `List<${typeName(type.of)}>`;
    case "record":
      return (
        type.name ?? `{ ${[...type.fields].map(([key, field]) => `${key}: ${typeName(field)}`).join("; ")} }`
      );
    default:
      return type.kind;
  }
}

/** The type and all those inside it. */
export function typesWithin(type: Type): Type[] {
  if (type.kind === "record") return [type, ...[...type.fields.values()].flatMap(typesWithin)];
  return type.kind === "list" || type.kind === "nullable" ? [type, ...typesWithin(type.of)] : [type];
}
