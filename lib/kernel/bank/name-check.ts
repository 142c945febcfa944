import type { Execution } from "./executions";
import type { MatchOutcome } from "./outcome";

/** What the beneficiary's bank found when it compared the name with the account: Verification of Payee. */
export const NAME_CHECK_OUTCOMES = [
  "name_match",
  "name_close",
  "name_wrong",
  "unverified",
] as const satisfies MatchOutcome[];

export type NameCheckOutcome = (typeof NAME_CHECK_OUTCOMES)[number];

/** The results that the bank has given so far with this one, or undefined if it has given it before. */
export function withNameCheck({ nameChecks = "" }: Execution, outcome: NameCheckOutcome): string | undefined {
  return nameChecks.includes(outcome) ? undefined : `${nameChecks} ${outcome}`.trim();
}
