import type { PolicyJson } from "@cedar-policy/cedar-wasm/nodejs";
import {
  attributePathOf,
  paramAttributes,
  realmAttributes,
  type Attribute,
} from "../../../kernel/policy/attributes";
import { conditionsOf, readsOf, type Literal } from "../../../kernel/policy/expression";
import { actionsOf, membersSought } from "../../../kernel/policy/mistakes";
import { decimalsOf } from "../../../kernel/money/money";
import { currencyPathOf } from "../conditions";
import type { KnownNames } from "../vocabulary";

export const operationsOf = (rule: PolicyJson, { operations }: KnownNames) =>
  operations.filter(({ name }) => actionsOf(rule)?.includes(name));

export const attributesOf = (rule: PolicyJson, vocabulary: KnownNames): Attribute[] => [
  ...realmAttributes(vocabulary),
  ...operationsOf(rule, vocabulary).flatMap(paramAttributes),
];

/** Every literal that a rule holds against an attribute, wherever it does. */
export function testedValues(rule: PolicyJson): { attribute: string; value: Literal }[] {
  const conditions = conditionsOf(rule);
  return [...conditions.flatMap(readsOf), ...conditions.flatMap(membersSought)].flatMap(
    ({ path, literals = [] }) => literals.map((value) => ({ attribute: attributePathOf(path), value })),
  );
}

/** With no currency, the rule applies the same digits to every currency. */
export interface TestedAmount {
  attribute: string;
  minor: bigint;
  currency: string | undefined;
}

export function testedAmounts(rule: PolicyJson, attributes: readonly Attribute[]): TestedAmount[] {
  const tested = testedValues(rule);
  return tested.flatMap(({ attribute, value }) => {
    const known = attributes.find(({ path }) => path === attribute);
    if (known?.type !== "minor" || typeof value !== "number" || value <= 0) return [];
    const named = tested.flatMap((other) =>
      other.attribute === currencyPathOf(attribute) && decimalsOf(String(other.value)) !== undefined
        ? String(other.value)
        : [],
    );
    const currencies = named.length > 0 ? [...new Set(named)] : [known.unit];
    return currencies.map((currency) => ({ attribute, minor: BigInt(value), currency }));
  });
}
