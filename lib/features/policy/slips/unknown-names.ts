import type { Expr, PolicyJson } from "@cedar-policy/cedar-wasm/nodejs";
import { getCountrySpecifications } from "ibantools";
import { cedarPathOf } from "../../../kernel/policy/attributes";
import { childrenOf, conditionsOf, nodeOf } from "../../../kernel/policy/expression";
import { entityId } from "../../../kernel/policy/mistakes";
import type { Fault, ParsedRule } from "../../../kernel/policy/parse";
import type { KnownNames } from "../vocabulary";
import { operationsOf, testedValues } from "./tested-values";

const COUNTRIES = getCountrySpecifications();
const MISTAKEN_COUNTRIES: Record<string, string> = { UK: "GB", EL: "GR" };

/** The agents that an expression names. Under a `!`, a wrong name makes a rule match more and not less. */
function agentsIn(expression: Expr): string[] {
  const [operator, operands] = nodeOf(expression) as [string, { __entity?: { type: string; id: string } }];
  if (operator === "Value") return operands.__entity?.type === "Agent" ? [operands.__entity.id] : [];
  return operator === "!" || operator === "!=" ? [] : childrenOf(expression).flatMap(agentsIn);
}

export const agentOf = ({ principal }: PolicyJson) =>
  "entity" in principal ? entityId(principal.entity) : undefined;

/** `payees` is absent where the whole register is not at hand. */
export function* unknownNamesIn(
  { json, text }: ParsedRule,
  vocabulary: KnownNames,
  payees: ReadonlySet<string> | undefined,
): Generator<Fault> {
  const find = (name: string) => Math.max(0, text.lastIndexOf(`"${name}"`));
  for (const agent of [agentOf(json) ?? [], ...conditionsOf(json).map(agentsIn)].flat()) {
    if (vocabulary.agents?.includes(agent) === false)
      yield { message: `There is no agent "${agent}"`, at: find(agent) };
  }
  const operations = operationsOf(json, vocabulary);
  for (const { attribute, value } of testedValues(json)) {
    if (typeof value !== "string" || value === "") continue;
    const names = (type: string) =>
      attribute === `${type}.id` ||
      (attribute.startsWith("params.") &&
        operations.every(({ params }) => params[attribute.slice("params.".length)]?.type === type));
    const never = (why: string) => ({
      message: `${cedarPathOf(attribute)} is never "${value}": ${why}`,
      at: find(value),
    });
    if (names("payee") && payees?.has(value) === false) yield never("the register has no such payee");
    if (names("account") && vocabulary.accounts?.includes(value) === false)
      yield never("the realm has no such account");
    if (attribute === "payee.country" && !Object.hasOwn(COUNTRIES, value)) {
      const meant = MISTAKEN_COUNTRIES[value];
      yield never(`no country has this ISO 3166 code${meant ? `. Write "${meant}"` : ""}`);
    }
  }
}
