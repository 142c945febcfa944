import type { Condition } from "./conditions";
import { ruleText, withRule } from "./form";
import type { RuleOutline } from "./outline";

const OLD_COMMENT = /^\/\/ Amounts are in minor units, and Procura never converts.*\n/m;

const lacksCurrency = ({ attribute, currency, values }: Condition) =>
  attribute === "amount" && !currency && values.some((value) => value !== 0);

/** Makes the rules that apply the same digits to every currency, as version 1's starter rules did, read them as euros. */
export function valueInEuros(text: string, rules: RuleOutline[]): string {
  const valued = rules.reduceRight((changed, { form, ...span }) => {
    if (
      !form?.conditions.some(lacksCurrency) ||
      form.conditions.some(({ attribute }) => attribute === "currency")
    )
      return changed;
    const conditions = form.conditions.map((one) =>
      lacksCurrency(one) ? { ...one, attribute: "inEuros" } : one,
    );
    return withRule(changed, ruleText({ ...form, conditions }), span);
  }, text);
  return valued === text ? text : valued.replace(OLD_COMMENT, "");
}
