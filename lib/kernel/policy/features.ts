import type { Expr, PolicyJson } from "@cedar-policy/cedar-wasm/nodejs";
import type { CedarRequest } from "./cedar";
import {
  childrenOf,
  conditionsOf,
  nodeOf,
  pathOf,
  readsOf,
  type Literal,
  type Path,
  type Read,
} from "./expression";
import { lookUp, Missing, OPAQUE } from "./lookup";
import { relationOf, type Relation, type Term } from "./relation";

/**
 * Reduces one part of a request to a key. Requests that agree on every key, none of them `OPAQUE`,
 * get the same answer from Cedar.
 */
export type Feature = (request: CedarRequest) => unknown;

const OTHER_STRING = Symbol("other string");
const COMPOUND = Symbol("set or record");

/** Which of the 2n + 1 places at and between n sorted bounds a number falls in. */
function intervalOf(bounds: readonly number[], value: number): number {
  let low = 0;
  let high = bounds.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (bounds[middle]! < value) low = middle + 1;
    else high = middle;
  }
  return 2 * low + (bounds[low] === value ? 1 : 0);
}

function comparedFeature(path: Path, literals: readonly Literal[]): Feature {
  const known = new Set(literals);
  const bounds = [...known]
    .filter((literal) => typeof literal === "number")
    .sort((left, right) => left - right);
  return (request) => {
    const value = lookUp(request, path);
    if (typeof value === "number") return intervalOf(bounds, value);
    if (typeof value === "string") return known.has(value) ? value : OTHER_STRING;
    return typeof value !== "object" || value instanceof Missing ? value : COMPOUND;
  };
}

function exactFeature(path: Path): Feature {
  return (request) => {
    const value = lookUp(request, path);
    if (typeof value === "string") return `=${value}`;
    return typeof value !== "object" || value instanceof Missing ? value : JSON.stringify(value);
  };
}

/** Only which side is the larger can matter, so amounts that differ every time still share an answer. */
function relationFeature({ left, right }: Relation): Feature {
  const valueOf = (request: CedarRequest, { times, path }: Term): number | Missing | typeof OPAQUE => {
    const value = lookUp(request, path);
    if (value instanceof Missing) return value;
    return typeof value === "number" && Number.isSafeInteger(times * value) ? times * value : OPAQUE;
  };
  const depthOf = (value: number | Missing) => (value instanceof Missing ? value.depth : "");
  return (request) => {
    const first = valueOf(request, left);
    const second = valueOf(request, right);
    if (first === OPAQUE || second === OPAQUE) return OPAQUE;
    if (typeof first === "number" && typeof second === "number") return Math.sign(first - second);
    return `${depthOf(first)}/${depthOf(second)}`;
  };
}

/** The whole of an expression, as relations and the parts that hold none. */
function partsOf(expression: Expr): (Relation | Expr)[] {
  const relation = relationOf(expression);
  if (relation) return [relation];
  const isLogical = ["&&", "||", "!"].includes(nodeOf(expression)[0]);
  return isLogical ? childrenOf(expression).flatMap(partsOf) : [expression];
}

/** As in `Agent::"payables".tier`, which reads the principal's attributes under another name. */
function readsIndirectly(expression: Expr): boolean {
  const [operator, { left }] = nodeOf(expression);
  const isIndirect = (operator === "." || operator === "has") && !pathOf(left);
  return isIndirect || childrenOf(expression).some(readsIndirectly);
}

/** The parts of a request that can change whether any of these rules matches or fails. */
export function featuresOf(rules: readonly PolicyJson[]): Feature[] {
  const variables = new Set<"principal" | "action" | "resource">();
  const byPath = new Map<string, Read[]>();
  const others = new Map<string, Feature>();
  for (const rule of rules) {
    for (const variable of ["principal", "action", "resource"] as const) {
      if (rule[variable].op !== "All") variables.add(variable);
    }
    const parts = conditionsOf(rule).flatMap(partsOf);
    for (const part of parts)
      if ("operator" in part) others.set(JSON.stringify(part), relationFeature(part as Relation));
    const rest = parts.filter((part) => !("operator" in part)) as Expr[];
    if (rest.some(readsIndirectly)) {
      variables.add("principal");
      others.set("attributes", ({ attributes }) => JSON.stringify(attributes));
    }
    for (const read of rest.flatMap(readsOf)) {
      // Only the principal has attributes, so another entity's name settles everything that is read from it.
      const [variable, member] = read.path;
      if (variable !== "context" && !(variable === "principal" && member))
        variables.add(variable as "principal");
      else {
        const name = JSON.stringify(read.path);
        if (!byPath.get(name)?.push(read)) byPath.set(name, [read]);
      }
    }
  }
  const entities = [...variables].flatMap((variable): Feature[] => [
    (request) => request[variable].type,
    (request) => request[variable].id,
  ]);
  const attributes = [...byPath.values()].map((reads) => {
    const { path } = reads[0]!;
    if (reads.some(({ literals }) => !literals)) return exactFeature(path);
    return comparedFeature(
      path,
      reads.flatMap(({ literals }) => literals!),
    );
  });
  return [...entities, ...attributes, ...others.values()];
}
