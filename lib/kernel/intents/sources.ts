import { checkSigner } from "../agents/check-signer";
import { checkLine, takeLine } from "../batches/lines";
import { exposureOf } from "../catalogue/action";
import type { Context } from "../command";
import { operationOf } from "../lookup";
import { observationOf } from "../observing/state";
import { beginStep, checkStep } from "../plans/steps";
import type { Refusal } from "../refusal";
import type { RealmState } from "../state";
import { destinationOf } from "./normal-form";
import type { Ending, Provenance } from "./open-intent";
import type { Proposal, Source } from "./proposal";

/** What is particular to one kind of source. Everything after this is the same for all. */
interface SourceKind<S> {
  /** Why the agent's signature does not reach this proposal, if that is so. */
  check(state: RealmState, proposal: Proposal, source: S, context: Context): Refusal | undefined;
  provenance(state: RealmState, proposal: Proposal, source: S): Provenance;
  /** What has already ended the whole that this is a part of. */
  ending?(state: RealmState, proposal: Proposal, source: S): Ending | undefined;
  /** Notes that the proposal has been decided. */
  take?(state: RealmState, proposal: Proposal, source: S, isAccepted: boolean): void;
}

/** The provenance of an intent that is part of nothing. */
export const ALONE = {
  group: undefined,
  groupMinor: 0n,
  suppliedBy: undefined,
  requesters: undefined,
  isProved: false,
  needsVote: false,
  discloses: false,
};

const sentBy = (totals: Map<string, bigint>, state: RealmState, proposal: Proposal) =>
  totals.get(destinationOf(state, proposal) ?? "") ?? 0n;

export function addToTotals(totals: Map<string, bigint>, state: RealmState, proposal: Proposal): void {
  const destination = destinationOf(state, proposal);
  if (destination === undefined) return;
  const { minor } = exposureOf(operationOf(state, proposal.action), proposal.action.params)!;
  totals.set(destination, (totals.get(destination) ?? 0n) + minor);
}

const SOURCES: { [K in Source["kind"]]: SourceKind<Extract<Source, { kind: K }>> } = {
  envelope: {
    check: (state, { agent }, source, { time }) => checkSigner(state, agent, source, time),
    provenance: (_state, { requesters }, { kid }) => ({ kid, ...ALONE, requesters }),
  },
  batch: {
    check: checkLine,
    provenance(state, proposal) {
      const { id, kid, suppliedBy, requesters, totals } = state.intake!;
      return {
        kid,
        ...ALONE,
        group: id,
        groupMinor: sentBy(totals, state, proposal),
        suppliedBy,
        requesters,
        needsVote: true,
      };
    },
    take(state, proposal, source, isAccepted) {
      if (isAccepted) addToTotals(state.intake!.totals, state, proposal);
      takeLine(state, proposal.id, source, isAccepted && !observationOf(state, proposal.agent));
    },
  },
  plan: {
    check: checkStep,
    provenance(state, proposal, { plan, discloses = false }) {
      const { submission, totals } = state.plans.get(plan)!;
      const groupMinor = sentBy(totals, state, proposal);
      const { request, requesters } = submission;
      return { kid: request.kid, ...ALONE, requesters, group: plan, groupMinor, isProved: true, discloses };
    },
    // A plan that was stopped still gives back what it had reserved, as long as that moves no money.
    ending: (state, { action }, { plan, undo }) =>
      undo && !operationOf(state, action).exposure ? undefined : state.plans.get(plan)!.ending,
    take(state, proposal, source, isAccepted) {
      if (isAccepted) addToTotals(state.plans.get(source.plan)!.totals, state, proposal);
      beginStep(state, proposal, source);
    },
  },
};

const kindOf = ({ source }: Proposal) => SOURCES[source.kind] as SourceKind<Source>;

export const checkSource = (state: RealmState, proposal: Proposal, context: Context) =>
  kindOf(proposal).check(state, proposal, proposal.source, context);

/** A proposal that `checkSource` has passed, with what its source says of it. */
export function arriving(state: RealmState, proposal: Proposal, time: number) {
  const { provenance, ending } = kindOf(proposal);
  const { source } = proposal;
  return {
    proposal,
    time,
    provenance: provenance(state, proposal, source),
    ending: ending?.(state, proposal, source),
  };
}

export const takeFromSource = (state: RealmState, proposal: Proposal, isAccepted: boolean) =>
  kindOf(proposal).take?.(state, proposal, proposal.source, isAccepted);
