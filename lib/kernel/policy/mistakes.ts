import type { EntityUidJson, Expr, PolicyJson } from "@cedar-policy/cedar-wasm/nodejs";
import { countrySchema, idSchema } from "../catalogue/names";
import type { Operation } from "../catalogue/operation";
import { decimalsOf } from "../money/money";
import { attributePathOf, paramAttributes, type Attribute } from "./attributes";
import {
  childrenOf,
  conditionsOf,
  literalOf,
  literalsOf,
  nodeOf,
  pathOf,
  readsOf,
  type Read,
} from "./expression";
import type { Fault, ParsedRule } from "./parse";

export function entityId(entity: EntityUidJson): string {
  return ("__entity" in entity ? entity.__entity : entity).id;
}

/** The operations that a rule's scope names, or undefined if it covers them all. */
export function actionsOf({ action }: PolicyJson): string[] | undefined {
  if ("entities" in action) return action.entities.map(entityId);
  return "entity" in action ? [entityId(action.entity)] : undefined;
}

/** Literals that are looked for in a set, as in `context.origins.contains("bank")`. */
export function membersSought(expression: Expr): Read[] {
  const [operator, { left, right }] = nodeOf(expression);
  const path = ["contains", "containsAny", "containsAll"].includes(operator) ? pathOf(left) : undefined;
  const literals = path && (literalsOf(right) ?? [literalOf(right) ?? []].flat());
  return path ? [{ path, literals }] : childrenOf(expression).flatMap(membersSought);
}

function expectation(name: string, value: string, attributes: readonly Attribute[]): string | undefined {
  const values = attributes.flatMap((attribute) => (attribute.path === name && attribute.values) || []);
  if (values.length > 0) return values.includes(value) ? undefined : `one of "${values.join('", "')}"`;
  if (name === "currency" && value !== "" && decimalsOf(value) === undefined)
    return 'an ISO 4217 code, as in "EUR"';
  if (name === "payee.country" && value !== "" && !countrySchema.safeParse(value).success) {
    return 'two capital letters, as in "DE"';
  }
  const isId = name === "payee.id" || name === "payee.groups";
  return isId && !idSchema.safeParse(value).success ? "an id in lower case" : undefined;
}

/** Mistakes that Cedar's types cannot see. Each would leave a forbid silently matching nothing. */
export function* mistakesIn(
  { json, text }: ParsedRule,
  operations: readonly Operation[],
  common: readonly Attribute[],
): Generator<Fault> {
  const find = (fragment: string) => Math.max(0, text.lastIndexOf(fragment));
  const actions = actionsOf(json);
  const conditions = conditionsOf(json);
  const reads = [...conditions.flatMap(readsOf), ...conditions.flatMap(membersSought)].filter(
    ({ path }) => path[0] === "context" || (path[0] === "principal" && path.length > 1),
  );

  // Another operation may give the same parameter name another type.
  if (!actions && reads.some(({ path }) => path[0] === "context" && (path[1] ?? "params") === "params")) {
    const message =
      'A rule that reads context.params names its operations, as in action == Action::"payments.send"';
    yield { message, at: find("params") };
  }
  if ("entity" in json.principal && !idSchema.safeParse(entityId(json.principal.entity)).success) {
    yield { message: "An agent is named by its id, in lower case", at: find("Agent::") };
  }
  const attributes = [
    ...common,
    ...operations.filter(({ name }) => actions?.includes(name)).flatMap(paramAttributes),
  ];
  for (const { path, literals = [] } of reads) {
    const name = attributePathOf(path);
    for (const literal of literals) {
      const expected = typeof literal === "string" && expectation(name, literal, attributes);
      if (expected)
        yield {
          message: `${path.join(".")} is never "${literal}": it is ${expected}`,
          at: find(`"${literal}"`),
        };
    }
  }
}
