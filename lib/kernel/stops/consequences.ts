import { checkAuthority, isReason } from "../checks/authority";
import { canBeClosed, endingFor, revalidate } from "../intents/revalidate";
import { endingOfPlan } from "../plans/end-plan";
import { adminsAbleToSign } from "../settings/set-settings";
import type { RealmState } from "../state";

// What must follow a change is part of its effect, so that the verifier relies on no entry that could be left out.

/** Marks whatever has lost its authority. It stays ended even if the agent is reinstated or the grant renewed. */
export function markEndings(state: RealmState, time: number): void {
  for (const intent of state.intents.values()) {
    if (canBeClosed(intent)) {
      const checked = revalidate(state, intent, time);
      if ("ground" in checked) intent.ending = checked;
    } else {
      // It has been handed over, so all that ends is trying again.
      const checked = checkAuthority(state, intent, time);
      if (isReason(checked)) intent.ending ??= endingFor(checked);
    }
  }
  for (const plan of state.plans.values()) plan.ending = endingOfPlan(state, plan, time);
}

/** One admin who is left could let agents run with nobody able to stop them. Lifting this takes two again. */
export function freezeIfUnguarded(state: RealmState, { index, time }: { index: number; time: number }): void {
  if (state.freezes.has("realm") || adminsAbleToSign(state, state.settings) >= 2) return;
  state.freezes.set("realm", { by: undefined, time, reason: "Fewer than two admins are able to sign" });
  state.versions.set("freeze realm", index);
}
