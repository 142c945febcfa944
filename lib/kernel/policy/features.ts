import type { PolicyJson } from "@cedar-policy/cedar-wasm/nodejs";
import type { CedarRequest } from "./cedar";
import { conditionsOf, readsOf, type Literal, type Path, type Read } from "./expression";
import { lookUp, Missing } from "./lookup";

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

/** The parts of a request that can change whether any of these rules matches or fails. */
export function featuresOf(rules: readonly PolicyJson[]): Feature[] {
  const variables = new Set<"principal" | "action" | "resource">();
  const byPath = new Map<string, Read[]>();
  for (const rule of rules) {
    for (const variable of ["principal", "action", "resource"] as const) {
      if (rule[variable].op !== "All") variables.add(variable);
    }
    for (const read of conditionsOf(rule).flatMap(readsOf)) {
      // Entities never change, so an entity's name settles everything that is read from it.
      if (read.path[0] !== "context") variables.add(read.path[0] as "principal");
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
  return [...entities, ...attributes];
}
