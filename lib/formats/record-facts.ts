import { decimalsOf, formatMoney, parseMoney } from "../kernel/money/money";
import type { FactRule, FactValues, LookUp } from "../kernel/records/look-up";
import { isRefusal } from "../kernel/refusal";
import { memberAt } from "./member-at";

const MAX_TEXT_LENGTH = 1000;

const isScalar = (value: unknown) => typeof value === "string" || typeof value === "number";

function moneyIn(
  answer: unknown,
  fact: Extract<FactRule, { type: "money" }>,
  value: unknown,
): string | undefined {
  const code = decimalsOf(fact.currency) === undefined ? memberAt(answer, fact.currency) : fact.currency;
  const currency = typeof code === "string" ? code.toUpperCase() : "";
  if (!isScalar(value) || (fact.minor && !/^\d{1,16}$/.test(String(value)))) return undefined;
  // Some systems write every amount with four decimals.
  const decimal = String(value)
    .replace(/(?<=\.\d{1,30}?)0+$/, "")
    .replace(/\.0$/, "");
  const amount = parseMoney(
    fact.minor ? formatMoney({ minor: BigInt(value), currency }) : `${decimal} ${currency}`,
  );
  return isRefusal(amount) ? undefined : formatMoney(amount);
}

function valueOf(answer: unknown, fact: FactRule, value: unknown): FactValues[string] | undefined {
  switch (fact.type) {
    case "money":
      return moneyIn(answer, fact, value);
    case "text":
      return isScalar(value) && String(value).length <= MAX_TEXT_LENGTH
        ? String(value).toWellFormed()
        : undefined;
    case "boolean":
      return typeof value === "boolean" ? value : undefined;
    case "integer":
      return Number.isSafeInteger(value) ? (value as number) : undefined;
  }
}

/** The facts that a look-up declares, from its source's answer. It throws for one that is missing or of another type. */
export function readFacts({ facts }: LookUp, answer: unknown): FactValues {
  const values: FactValues = {};
  for (const [name, fact] of Object.entries(facts)) {
    const path = fact.type === "money" ? (fact.minor ?? fact.decimal)! : fact.path;
    const given = memberAt(answer, path) ?? undefined;
    if (given === undefined && fact.optional) continue;
    const value = valueOf(answer, fact, given);
    if (value === undefined)
      throw new Error(`The answer has no ${fact.type} at ${path}, for the fact ${name}`);
    values[name] = value;
  }
  return values;
}
