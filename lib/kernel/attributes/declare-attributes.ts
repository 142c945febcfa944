import { z } from "zod";
import { defineChange } from "../change";
import { currentOperations } from "../lookup";
import { refuse } from "../refusal";
import type { RealmState } from "../state";
import {
  checkValues,
  declaredSchema,
  HOLDERS,
  valuesAfter,
  type AttributeValues,
  type Declared,
} from "./declared";

/** Everything that has attributes, with those of them that are among `declared`. */
function* holdersIn(state: RealmState, declared: Declared) {
  for (const holder of HOLDERS) {
    for (const held of state[`${holder}s`].values()) {
      if (!held.attributes) continue;
      const kept = Object.entries(held.attributes).filter(([name]) => declared[holder][name]);
      yield { holder, held, kept: Object.fromEntries(kept) as AttributeValues };
    }
  }
}

/** Replaces all declarations. An attribute that is left out loses its values. */
export const declareAttributes = defineChange({
  schema: z.strictObject({ kind: z.literal("attributes.set"), attributes: declaredSchema }),
  since: 2,
  type: "attributes.set",
  targets: () => ["attributes"],
  check(state, { attributes }, { policy }) {
    for (const { holder, held, kept } of holdersIn(state, attributes)) {
      const unfit = checkValues(attributes, holder, { id: held.id, attributes: kept });
      if (unfit) return { ...unfit, field: "attributes" };
    }
    const [problem] = policy.validate(state.policy.text, currentOperations(state), { ...state, attributes });
    return (
      problem &&
      refuse(
        "invalid",
        "breaks_policy",
        `The policy would no longer be valid: ${problem.message}`,
        "attributes",
      )
    );
  },
  apply(state, { attributes }) {
    state.attributes = attributes;
    for (const { held, kept } of holdersIn(state, attributes)) held.attributes = valuesAfter(kept);
  },
});
