import { z } from "zod";
import { defineChange, missing } from "../change";
import { currentOperation, currentOperations } from "../lookup";
import { checkGuard } from "../pass-through/passed-tools";
import { recordPlaceOf } from "../records/record-place";
import { refuse } from "../refusal";
import type { RealmState } from "../state";
import { uncountedAmountsOf } from "./action";
import { faultsOfWheres } from "./http-faults";
import { operationSchema, type Operation } from "./operation";
import { mismatchOf } from "./outside-connector";
import { placeholdersOf } from "./placeholders";

export function addOperation(state: RealmState, definition: Operation): void {
  const versions = state.operations.get(definition.name) ?? [];
  const added = { definition, version: versions.length + 1, recordPlace: recordPlaceOf(state, definition) };
  state.operations.set(definition.name, [...versions, added]);
}

export const defineOperation = defineChange({
  schema: z.strictObject({ kind: z.literal("operation.define"), operation: operationSchema }),
  type: "operation.defined",
  targets: ({ operation }) => [`operation ${operation.name}`],
  check(state, { operation }, { policy }) {
    if (!state.connectors.has(operation.connector))
      return missing(`connector ${operation.connector}`, "operation.connector");
    const [uncounted] = state.rules >= 2 ? uncountedAmountsOf(operation) : [];
    if (uncounted) {
      const message = `No limit would count the amount in ${uncounted}. An operation has one money parameter, its exposure`;
      return refuse("invalid", "uncounted_amount", message, "operation.params");
    }
    const { http, params } = operation;
    const [fault] = http && state.rules >= 2 ? faultsOfWheres(http, placeholdersOf(params)) : [];
    if (fault)
      return refuse("invalid", "invalid_change", `${fault[0].join(".")}: ${fault[1]}`, "operation.http");
    // Only reads may be granted with no bound, and only reads are left out of the worst-case loss.
    const before = currentOperation(state, operation.name)?.definition;
    if (before && (before.class === "read") !== (operation.class === "read")) {
      const message = "Whether an operation is a read cannot change. Define it under a new name";
      return refuse("invalid", "class_changed", message, "operation.class");
    }
    const mismatch = mismatchOf(operation, state.connectors.get(operation.connector)!.type);
    if (mismatch) return refuse("invalid", "connector_mismatch", mismatch, "operation.connector");
    const unguarded = checkGuard(state, operation);
    if (unguarded) return unguarded;
    const others = currentOperations(state).filter(({ name }) => name !== operation.name);
    const [problem] = policy.validate(state.policy.text, [...others, operation], state);
    return (
      problem &&
      refuse(
        "invalid",
        "breaks_policy",
        `The policy would no longer be valid: ${problem.message}`,
        "operation",
      )
    );
  },
  apply: (state, { operation }) => addOperation(state, operation),
});
