import { checkAuthority, isReason } from "../../kernel/checks/authority";
import type { Proposal } from "../../kernel/intents/proposal";
import { ALONE } from "../../kernel/intents/sources";
import { asIfEnforced, observationFor } from "../../kernel/observing/observe";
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
  const { kid } = state.agents.get(proposal.agent)!;
  const provenance = { ...ALONE, kid, isProved: proposal.source.kind === "plan" };
  const window = gathered.facts?.window;
  const bare = window && { window };
  const observation = observationFor(state, proposal);
  const judged = observation ? asIfEnforced(state, observation, proposal.grant) : state;
  const denialWith = (facts: Gathered["facts"]) => {
    const checked = checkAuthority(judged, { proposal: { ...proposal, facts }, provenance, time }, time);
    return isReason(checked) ? checked.code : undefined;
  };
  const denial = gathered.facts && denialWith(gathered.facts);
  const isOutside = denial && (denial === "account_not_granted" || denial === denialWith(bare));
  return isOutside ? { facts: bare, attachments: [] } : gathered;
}
