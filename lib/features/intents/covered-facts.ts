import type { Proposal } from "../../kernel/intents/open-intent";
import { checkIntent, isReason } from "../../kernel/intents/standing";
import type { RealmState } from "../../kernel/state";
import type { Gathered } from "./facts";

/**
 * The facts that a proposal's entry may hold. Its agent can read that entry in a receipt, so one that is denied
 * for want of authority holds none, and a bank record on an account outside the grant is as good as unknown.
 */
export function coveredFacts(
  state: RealmState,
  proposal: Proposal,
  gathered: Gathered,
  time: number,
): Gathered {
  const denialWith = (facts: Gathered["facts"]) => {
    const checked = checkIntent(state, { ...proposal, facts }, undefined, time);
    return isReason(checked) ? checked.code : undefined;
  };
  const denial = gathered.facts && denialWith(gathered.facts);
  const isOutside = denial && (denial === "account_not_granted" || denial === denialWith(undefined));
  return isOutside ? { attachments: [] } : gathered;
}
