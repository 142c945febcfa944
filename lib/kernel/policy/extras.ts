import { NONE_DECLARED, valuesForRules, type AttributeValues, type Holder } from "../attributes/declared";
import type { LocalTime } from "../calendar/realm-calendar";
import type { CaseFacts } from "../intents/case-facts";
import { inEuros } from "../money/in-euros";
import { MAX_MINOR, type Money } from "../money/money";
import { inBase } from "../money/rates";
import { RULES_VERSION } from "../versions/version";
import type { Declarations, Extras } from "./contract";

export const NO_DECLARATIONS: Declarations = { rules: RULES_VERSION, attributes: NONE_DECLARED };

interface Known {
  exposure: Money | undefined;
  account: string | undefined;
  attributes: Partial<Record<Holder, AttributeValues | undefined>>;
  medianMinor: bigint;
  time: LocalTime;
  case: CaseFacts;
}

const capped = (minor: bigint) => Number(minor < MAX_MINOR ? minor : MAX_MINOR);

/** For a real action and an imagined one alike. Version 1 had none. */
export function extrasOf(
  { rules, attributes: declared, rates }: Declarations,
  known: Known,
): Extras | undefined {
  if (rules < 2) return undefined;
  const { exposure, attributes } = known;
  const base = exposure ? inBase(rates, exposure) : 0n;
  return {
    agent: valuesForRules(declared.agent, attributes.agent),
    payee: {
      attributes: valuesForRules(declared.payee, attributes.payee),
      median: capped(known.medianMinor),
    },
    account: { id: known.account ?? "", attributes: valuesForRules(declared.account, attributes.account) },
    base: base === undefined ? undefined : capped(base),
    inEuros: exposure ? capped(inEuros(rates, exposure)) : 0,
    time: known.time,
    case: known.case,
  };
}
