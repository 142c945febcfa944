import type { Annotation } from "../language/form";
import { MAX_LIST_LENGTH } from "../language/limits";
import { namedTypesIn } from "../language/services";
import { listOf, NEVER, NULL, present, recordOf, unify, type Type } from "../language/types";
import type { Checker } from "./checker";

/** The type that an annotation names. `unknown`, which says nothing, comes out as `NEVER`. */
function resolve(checker: Checker, node: Annotation, aliases: string[] = []): Type {
  checker.enter(node.at, 0);
  const type = resolveNode(checker, node, aliases);
  checker.leave();
  return type;
}

function resolveNode(checker: Checker, node: Annotation, aliases: string[]): Type {
  const inner = (annotation: Annotation) => resolve(checker, annotation, aliases);
  switch (node.is) {
    case "list":
      return listOf(inner(node.of), MAX_LIST_LENGTH);
    case "record":
      return recordOf(new Map(node.fields.map(([name, field]) => [name, inner(field)])));
    case "union":
      return node.options.map(inner).reduce((all, option) => {
        checker.spend(node.at, all.nodes >> 3, 0);
        return unify(all, option) ?? checker.refuse("branches", node.at).type;
      }, NEVER);
    case "named": {
      if (aliases.includes(node.name)) return checker.refuse("recursion", node.at).type;
      const alias = checker.frame.unit.types.get(node.name);
      if (alias) return resolve(checker, alias, [...aliases, node.name]);
      if (node.name === "null" || node.name === "unknown") return node.name === "null" ? NULL : NEVER;
      const named = namedTypesIn(checker.surface.rules);
      return named.get(node.name) ?? checker.refuse("unknownType", node.at, named.keys()).type;
    }
  }
}

/** As TypeScript would judge it. The value keeps its inferred type, so this may overlook extra fields. */
function conforms(type: Type, claimed: Type): boolean {
  if (type === claimed || type === NEVER || claimed === NEVER) return true;
  if (claimed === NULL) return type.kind === "null";
  if (claimed.kind === "nullable") return conforms(present(type), claimed.of);
  if (type.kind === "list" && claimed.kind === "list") return conforms(type.of, claimed.of);
  if (type.kind !== "record" || claimed.kind !== "record") return false;
  return [...claimed.fields].every(([name, field]) => conforms(type.fields.get(name) ?? NULL, field));
}

/** Returns the annotated type, if the value has it. */
export function checkAnnotation(checker: Checker, type: Type, annotation: Annotation): Type {
  const claimed = resolve(checker, annotation);
  return conforms(type, claimed) ? claimed : checker.refuse("annotated", annotation.at).type;
}
