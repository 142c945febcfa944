import type { Gateway } from "../engine/gateway";
import type { Service } from "../engine/repeat";

/** Scripted people have no clock but this machine's. They confirm it as any caller would, unless it is disputed. */
export function confirmTimeAsCaller({ realmClock, clock }: Gateway): Service {
  if (realmClock.awaitsCaller()) realmClock.hear("caller", clock.wall());
  return { stop: async () => undefined };
}
