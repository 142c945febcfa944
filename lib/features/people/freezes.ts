import { readAs, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import type { OpenIntent } from "../../kernel/intents/open-intent";
import { canBeClosed } from "../../kernel/intents/revalidate";
import type { RealmState } from "../../kernel/state";
import { scopeOfKey, type FreezeScope } from "../../kernel/stops/freezes";
import { tallyOf } from "../queue/open-items";

function covers(state: RealmState, scope: FreezeScope, { proposal: { agent, action } }: OpenIntent): boolean {
  if (scope.of === "realm") return true;
  return scope.id === (scope.of === "agent" ? state.agents.get(agent)!.root : action.operation);
}

/** Everybody may know what is frozen, since it explains why nothing moves. The amounts take a role. */
export function listFreezes(gateway: Gateway, caller: PersonCaller) {
  return readAs(gateway, caller, "anyone", (state, person) =>
    [...state.freezes].map(([key, freeze]) => {
      const scope = scopeOfKey(key);
      const covered = [...state.intents.values()].filter((intent) => covers(state, scope, intent));
      function tally(test: (intent: OpenIntent) => boolean) {
        const all = tallyOf(state, covered.filter(test));
        return person.roles.length > 0 ? all : { ...all, totals: [] };
      }
      return {
        key,
        scope,
        ...freeze,
        inFlight: tally(({ status }) => status === "executing"),
        unknown: tally(({ status }) => status === "unknown"),
        waiting: tally((intent) => canBeClosed(intent) && !intent.ending),
      };
    }),
  );
}
