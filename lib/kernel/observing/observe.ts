import { addApproved } from "../approvals/approved-amounts";
import type { Context } from "../command";
import { reserveOn, spendOn } from "../grants/limits";
import { emptyMeter } from "../grants/meter";
import { exchangeShares, exchangeStored, sharesOf } from "../grants/shares";
import type { History } from "../history";
import { normalize, type ProposedIntent } from "../intents/normal-form";
import type { ObservedRuling, Ruling } from "../intents/open-intent";
import type { Proposal } from "../intents/proposal";
import { tallyMove } from "../intents/tallies";
import { chainOf, grantNamed } from "../lookup";
import { isRefusal, type Refusal } from "../refusal";
import type { RealmState } from "../state";
import { combinedHistory, ownHistory } from "./own-history";
import { observationOf, type Observation } from "./state";

/** The observation that decides a proposal. A plan needs real answers, so its steps are denied instead. */
export const observationFor = (state: RealmState, { agent, source }: Proposal) =>
  source.kind === "plan" ? undefined : observationOf(state, agent);

const BUDGETS = "budgets";

/** The realm as it would be if the agent were enforced, with its own counters in place of the real ones. */
export function asIfEnforced(state: RealmState, observation: Observation, grant: string): RealmState {
  const leaf = grantNamed(state, grant);
  const chain = leaf ? chainOf(state, leaf.id) : [];
  return {
    ...state,
    grants: new Map(
      chain.map((link) => [link.id, { ...link, meters: observation.meters.get(link.id) ?? new Map() }]),
    ),
    budgetMeters: new Map(
      [...state.budgetMeters.keys()].map((name) => [
        name,
        observation.meters.get(BUDGETS)?.get(name) ?? emptyMeter(),
      ]),
    ),
    approvedAmounts: observation.approvedAmounts,
    observations: new Map(),
    waiting: new Map(),
  };
}

type RuleOn = (state: RealmState, intent: ProposedIntent, context: Context) => Ruling | Refusal;

/** Runs the one list of checks, and keeps of its ruling only what it would have led to. There is no token. */
export function observe(
  state: RealmState,
  observation: Observation,
  intent: ProposedIntent,
  context: Context,
  ruleOn: RuleOn,
): ObservedRuling | Refusal {
  const ruling = ruleOn(asIfEnforced(state, observation, intent.proposal.grant), intent, {
    ...context,
    history: combinedHistory(context.history, observation),
  });
  if (isRefusal(ruling)) return ruling;
  const { policy, findings } = ruling;
  if (ruling.status === "denied")
    return { status: "observed", wouldBe: "denied", policy, findings, grounds: ruling.grounds };
  const obligations = ruling.obligations ?? [];
  const waitsForNobody = obligations.every(
    ({ kind }) => kind === "flag" || kind === "date" || kind === "delay",
  );
  return { status: "observed", wouldBe: waitsForNobody ? "executed" : "held", policy, findings, obligations };
}

// What would have been held is counted as approved and paid, since the agent did pay it.

export function rememberObserved(
  history: History,
  state: RealmState,
  proposal: Proposal,
  { wouldBe }: ObservedRuling,
  time: number,
): void {
  if (wouldBe === "denied") return;
  const own = ownHistory(history, observationFor(state, proposal)!);
  tallyMove(own, state, proposal, { from: undefined, to: "authorized", time });
  tallyMove(own, state, proposal, { from: "authorized", to: "executed", time });
  exchangeStored(
    own,
    state,
    { taken: sharesOf(state, proposal, wouldBe === "executed"), spentAt: time },
    time,
  );
}

export function countObserved(state: RealmState, intent: ProposedIntent, ruling: ObservedRuling): void {
  if (ruling.wouldBe === "denied") return;
  const { proposal, time } = intent;
  const observation = observationFor(state, proposal)!;
  const own = asIfEnforced(state, observation, proposal.grant);
  const { chain, charge } = normalize(own, intent);
  const reservation = { ...charge, unattended: ruling.wouldBe === "executed" };
  reserveOn(chain, reservation);
  spendOn(chain, reservation, time);
  for (const { id, meters } of chain) observation.meters.set(id, meters);
  exchangeShares(own, { taken: sharesOf(own, proposal, reservation.unattended), spentAt: time });
  observation.meters.set(BUDGETS, own.budgetMeters);
  if (!reservation.unattended) addApproved(own, { ...intent, findings: ruling.findings! }, time);
}
