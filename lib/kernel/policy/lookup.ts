import type { CedarRequest } from "./cedar";
import type { Path } from "./expression";

/** The path cannot be followed without Cedar: it runs through an entity, or through something that is no record. */
export const OPAQUE = Symbol("opaque");

/** A record on the path lacks the next attribute. `depth` is that attribute's place in the path. */
export class Missing {
  constructor(readonly depth: number) {}
}

const MISSING = Array.from({ length: 8 }, (_unused, depth) => new Missing(depth));

/** The value at a path, a `Missing`, or `OPAQUE`. */
export function lookUp(request: CedarRequest, path: Path): unknown {
  const [variable] = path;
  if (variable !== "context" && path.length === 1) return request[variable as "principal"];
  if (variable !== "context" && variable !== "principal") return OPAQUE;
  let value: unknown = variable === "context" ? request.context : request.attributes;
  for (let depth = 1; depth < path.length; depth++) {
    if (typeof value !== "object" || value === null || Array.isArray(value)) return OPAQUE;
    const name = path[depth]!;
    if (!Object.hasOwn(value, name)) {
      return "__entity" in value || "__extn" in value ? OPAQUE : (MISSING[depth] ?? OPAQUE);
    }
    value = (value as Record<string, unknown>)[name];
  }
  return value;
}
