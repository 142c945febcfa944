import type { Reason } from "../approvals/obligation";
import type { NormalForm } from "../intents/normal-form";
import { refuse } from "../refusal";
import type { RealmState } from "../state";

/** The freeze that stops this action for now, if there is one. */
export function freezeOn(
  { freezes }: RealmState,
  { agent, operation }: Pick<NormalForm, "agent" | "operation">,
): Reason | undefined {
  if (freezes.size === 0) return undefined;
  if (freezes.has("realm")) return { code: "realm_frozen" };
  if (freezes.has(`agent ${agent.id}`)) return { code: "agent_frozen" };
  return freezes.has(`operation ${operation.name}`) ? { code: "operation_frozen" } : undefined;
}

export const pausedBy = ({ code }: Reason) =>
  refuse("conflict", code, "This waits until the freeze is lifted");
