import type { Diagnostics } from "./diagnostics";
import type { Annotation, Module, Position, Routine } from "./form";
import type { Library } from "./surface";

/** A plan's file or a library, with its imports resolved. */
export interface Unit {
  /** Undefined for the file being admitted. */
  library: string | undefined;
  functions: Map<string, { unit: Unit; routine: Routine }>;
  types: Map<string, Annotation>;
}

export const BUILT_INS = new Set(["plan", "input", "emit", "money", "day", "fail", "undefined"]);

/** Resolves the closure of a file's imports in the registry, and pins every library in it by digest. */
export function link(root: Module, registry: ReadonlyMap<string, Library>, diagnostics: Diagnostics) {
  const units = new Map<string, Unit>();
  const pins: Record<string, string> = {};

  function unitOf(source: Module, library: string | undefined, entry: Position | undefined): Unit {
    const unit: Unit = { library, functions: new Map(), types: new Map() };
    if (library !== undefined) units.set(library, unit);
    const define = (name: string, at: Position, target: { unit: Unit; routine: Routine }) => {
      if (BUILT_INS.has(name) || unit.functions.has(name)) diagnostics.add("shadowing", entry ?? at);
      else unit.functions.set(name, target);
    };

    for (const { name, type } of source.types) {
      if (unit.types.has(name)) diagnostics.add("duplicate", entry ?? type.at);
      unit.types.set(name, type);
    }
    for (const { name, routine } of source.functions) define(name, routine.at, { unit, routine });
    for (const { at, library: from, name, as } of source.imports) {
      const found = registry.get(from);
      const exports = found?.module.functions.filter(({ exported }) => exported) ?? [];
      const target = exports.find((candidate) => candidate.name === name);
      if (!found || !target) {
        diagnostics.add(
          "ungranted",
          entry ?? at,
          found ? exports.map((each) => each.name) : [...registry.keys()].sort(),
        );
        continue;
      }
      pins[from] = found.digest;
      define(as, at, {
        unit: units.get(from) ?? unitOf(found.module, from, entry ?? at),
        routine: target.routine,
      });
    }
    return unit;
  }

  return { unit: unitOf(root, undefined, undefined), pins };
}
