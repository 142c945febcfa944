import { z } from "zod";
import { isApproved } from "../approvals/approval-request";
import { idSchema, operationNameSchema } from "../catalogue/names";
import { defineChange, missing, reasonSchema } from "../change";
import { intentIdSchema } from "../intents/proposal";
import { canBeClosed, hasUnspentToken, revalidate } from "../intents/revalidate";
import { waitsForCheck } from "../payees/screening";
import { refuse } from "../refusal";
import type { RealmState } from "../state";

const scopeSchema = z.discriminatedUnion("of", [
  z.strictObject({ of: z.literal("realm") }),
  z.strictObject({ of: z.literal("agent"), id: idSchema }),
  z.strictObject({ of: z.literal("operation"), id: operationNameSchema }),
]);

export type FreezeScope = z.infer<typeof scopeSchema>;

export function freezeKey(scope: FreezeScope): string {
  return scope.of === "realm" ? "realm" : `${scope.of} ${scope.id}`;
}

export function scopeOfKey(key: string): FreezeScope {
  const [of, id] = key.split(" ");
  return (id === undefined ? { of } : { of, id }) as FreezeScope;
}

const targets = ({ scope }: { scope: FreezeScope }) => [`freeze ${freezeKey(scope)}`];

/** A freeze denies new intents and mints and spends nothing, but leaves held intents waiting. */
export const freeze = defineChange({
  schema: z.strictObject({ kind: z.literal("freeze.set"), scope: scopeSchema, reason: reasonSchema }),
  type: "freeze.set",
  alone: true,
  targets,
  check(state, { scope }) {
    if (scope.of === "realm") return undefined;
    const known = scope.of === "agent" ? state.agents.has(scope.id) : state.operations.has(scope.id);
    return known ? undefined : missing(`${scope.of} ${scope.id}`, "scope.id");
  },
  apply: (state, { scope, reason }, { signers, time }) =>
    void state.freezes.set(freezeKey(scope), { by: signers[0]!, time, reason }),
});

/** The ids of the intents and plans that a freeze covers, and that may need no further person once it is lifted. */
export function releasedByLifting(state: RealmState, scope: FreezeScope, time: number): string[] {
  const covers = (agent: string, operations: string[]) =>
    scope.of === "realm" ||
    (scope.of === "agent" ? state.agents.get(agent)!.root === scope.id : operations.includes(scope.id));
  const intents = [...state.intents.values()].filter((intent) => {
    const { agent, action } = intent.proposal;
    if (!canBeClosed(intent) || !covers(agent, [action.operation])) return false;
    const checked = revalidate(state, intent, time);
    if ("ground" in checked) return false;
    // A token whose approval has lapsed is decided again, and may by then need nobody.
    if (hasUnspentToken(intent)) return true;
    // A panel is no person: what it passes goes with nobody asked.
    return isApproved(state, intent, checked) || waitsForCheck(state, intent);
  });
  const plans = [...state.plans.values()].filter(
    ({ status, ending, submission, bindings }) =>
      status === "running" && !ending && covers(submission.agent, Object.keys(bindings)),
  );
  return [...intents.map(({ proposal }) => proposal.id), ...plans.map(({ submission }) => submission.id)];
}

export const unfreeze = defineChange({
  schema: z.strictObject({
    kind: z.literal("freeze.lift"),
    scope: scopeSchema,
    /** The intents and plans that both signers were shown. Less may go by the second signature, but not more. */
    releases: z.array(intentIdSchema).optional(),
  }),
  type: "freeze.lifted",
  targets,
  check(state, { scope, releases }, { time }) {
    if (!state.freezes.has(freezeKey(scope))) return refuse("conflict", "not_frozen", "This is not frozen");
    const shown = new Set(releases);
    return state.rules < 2 || releasedByLifting(state, scope, time).every((id) => shown.has(id))
      ? undefined
      : refuse(
          "conflict",
          "release_changed",
          "More would be released than this lists. Propose lifting the freeze again",
        );
  },
  apply: (state, { scope }) => void state.freezes.delete(freezeKey(scope)),
});
