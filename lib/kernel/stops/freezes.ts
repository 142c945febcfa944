import { z } from "zod";
import { idSchema, operationNameSchema } from "../catalogue/names";
import { defineChange, missing } from "../change";
import { refuse } from "../refusal";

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
  schema: z.strictObject({ kind: z.literal("freeze.set"), scope: scopeSchema }),
  type: "freeze.set",
  alone: true,
  targets,
  check(state, { scope }) {
    if (scope.of === "realm") return undefined;
    const known = scope.of === "agent" ? state.agents.has(scope.id) : state.operations.has(scope.id);
    return known ? undefined : missing(`${scope.of} ${scope.id}`, "scope.id");
  },
  apply: (state, { scope }, { signers, time }) =>
    void state.freezes.set(freezeKey(scope), { by: signers[0]!, time }),
});

export const unfreeze = defineChange({
  schema: z.strictObject({ kind: z.literal("freeze.lift"), scope: scopeSchema }),
  type: "freeze.lifted",
  targets,
  check: (state, { scope }) =>
    state.freezes.has(freezeKey(scope)) ? undefined : refuse("conflict", "not_frozen", "This is not frozen"),
  apply: (state, { scope }) => void state.freezes.delete(freezeKey(scope)),
});
