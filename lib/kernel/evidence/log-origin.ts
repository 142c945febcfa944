import type { Primitives } from "../crypto/primitives";
import type { RealmState } from "../state";
import { vkeyOf } from "../tlog/note";

/** The origin of the realm's checkpoints. A successor log has its own; the agents' audience stays. */
export function logOrigin({ identity, evidence }: RealmState): string {
  return evidence.successions.at(-1)?.origin ?? identity!.origin;
}

/** The keys whose checkpoint signatures count now. */
export function logVkeys(crypto: Primitives, state: RealmState): string[] {
  return state.logKeys.map((key) => vkeyOf(crypto, logOrigin(state), key));
}
