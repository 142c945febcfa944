import type { PolicyJson } from "@cedar-policy/cedar-wasm/nodejs";
import { ungrouped } from "../../../formats/typed-money";
import { decimalsOf, parseMoney, type Money } from "../../../kernel/money/money";
import { parseDelay, parseStages } from "../../../kernel/policy/annotations";
import type { Attribute } from "../../../kernel/policy/attributes";
import { isRefusal } from "../../../kernel/refusal";
import { describeAmount } from "../describe";
import { testedAmounts, testedValues } from "./tested-values";

const NUMBER = String.raw`\d(?:[,.']?\d| \d{3}(?!\d))*`;
const AMOUNT = new RegExp(
  String.raw`(${NUMBER})( ?(?:k|m|million)\b)? ?([A-Z]{3}\b|[€£])|(\b[A-Z]{3}|[€£]) ?(${NUMBER})( ?(?:k|m|million)\b)?`,
  "g",
);
const SIGNS: Record<string, string> = { "€": "EUR", "£": "GBP" };
const COUNTS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
const COUNT = `\\b(\\d+|${COUNTS.join("|")})`;

/** Each amount in a sentence, with what it can mean: `1.000,50` is read too. */
function* amountsIn(sentence: string): Generator<[said: string, meanings: Money[]]> {
  for (const [
    said,
    before,
    scaleBefore,
    after,
    unit = after!,
    digits = before!,
    scale = scaleBefore,
  ] of sentence.matchAll(AMOUNT)) {
    const currency = SIGNS[unit] ?? unit;
    if (decimalsOf(currency) === undefined) continue;
    const times = scale ? (scale.trim() === "k" ? 1000n : 1_000_000n) : 1n;
    const plain = digits.replaceAll("'", ",");
    const swapped = plain.replace(/[.,]/g, (mark) => (mark === "." ? "," : "."));
    const meanings = [plain, swapped].flatMap((text) => {
      const amount = parseMoney(`${ungrouped(text)} ${currency}`);
      return isRefusal(amount) ? [] : { currency, minor: amount.minor * times };
    });
    yield [said, meanings];
  }
}

const isNear = (left: bigint | number, right: bigint | number) => Math.abs(Number(left) - Number(right)) <= 1;
const countOf = (word: string) => COUNTS.indexOf(word.toLowerCase()) + 1 || Number(word);

/** Figures other than money: how a sentence says one, and those that the rule has of that kind. */
function figuresOf(rule: PolicyJson): [said: RegExp, tested: number[]][] {
  const { hold, delay } = rule.annotations ?? {};
  const against = (path: string) =>
    testedValues(rule).flatMap(({ attribute, value }) => (attribute === path ? Number(value) : []));
  const counts = parseStages(hold ?? "")?.map(({ count }) => count) ?? [];
  const seconds = parseDelay(delay ?? "");
  const days = [...against("payee.detailsAgeDays"), ...(seconds ? [seconds / 86_400] : [])];
  return [
    [new RegExp(`${COUNT} days?\\b`, "gi"), days],
    [new RegExp(`${COUNT} hours?\\b`, "gi"), seconds ? [seconds / 3600] : []],
    [new RegExp(`${COUNT} minutes?\\b`, "gi"), seconds ? [seconds / 60] : []],
    [/\brisk(?: score)? (?:is|of|above|over|at least|is above|is at least) (\d+)/gi, against("risk")],
    [
      new RegExp(`${COUNT} (?:people|person|approvers?|approvals?)\\b`, "gi"),
      counts.length > 1 ? [...counts, counts.reduce((sum, count) => sum + count)] : counts,
    ],
  ];
}

/** Where a rule's `@reason` gives a figure that is not the rule's own. */
export function disagreementIn(
  rule: PolicyJson,
  attributes: readonly Attribute[],
  currencies: string[],
): string | undefined {
  const reason = rule.annotations?.reason ?? "";
  const tested = testedAmounts(rule, attributes);
  for (const [said, meanings] of amountsIn(reason)) {
    // A rule that names no currency is true to its reason in a realm that has no other.
    const agrees = ({ minor, currency }: Money) =>
      tested.some(
        (amount) =>
          (amount.currency ? [amount.currency] : currencies).every((code) => code === currency) &&
          isNear(amount.minor, minor),
      );
    if (meanings.some(agrees) || meanings[0]?.minor === 0n) continue;
    const tests = tested.map(({ minor, currency }) => describeAmount(minor, currency)).join(" and ");
    return `The reason says ${said}, but the rule tests ${tests || "no such amount"}`;
  }
  for (const [pattern, figures] of figuresOf(rule)) {
    for (const [said, word] of figures.length > 0 ? reason.matchAll(pattern) : []) {
      if (!figures.includes(countOf(word!)))
        return `The reason says “${said}”, but the rule has ${figures.join(" and ")}`;
    }
  }
  return undefined;
}
