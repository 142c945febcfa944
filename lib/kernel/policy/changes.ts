import { z } from "zod";
import { textSchema } from "../catalogue/names";
import { defineChange } from "../change";
import type { Context } from "../command";
import { weightsSchema } from "../intents/risk-score";
import { currentOperations } from "../lookup";
import { refuse, type Refusal } from "../refusal";
import type { RealmState } from "../state";
import { casesSchema, runCases } from "./cases";
import { MAX_POLICY_LENGTH } from "./validate";

export const policyTextSchema = textSchema(MAX_POLICY_LENGTH);

function checkText(
  state: RealmState,
  text: string,
  { policy }: Pick<Context, "policy">,
): Refusal | undefined {
  const [problem] = policy.validate(text, currentOperations(state), state);
  const place = problem?.line ? `Line ${problem.line}: ` : "";
  return problem && refuse("invalid", "invalid_policy", place + problem.message, "text");
}

export const publishPolicy = defineChange({
  schema: z.strictObject({
    kind: z.literal("policy.publish"),
    text: policyTextSchema,
    weights: weightsSchema,
    cases: casesSchema.optional(),
  }),
  type: "policy.published",
  targets: () => ["policy"],
  check(state, { text, cases = [] }, context) {
    const invalid = checkText(state, text, context);
    if (invalid) return invalid;
    const failed = runCases(context.policy.compile(text), cases, currentOperations(state), state).find(
      ({ failure }) => failure,
    );
    return (
      failed &&
      refuse("invalid", "case_failed", `The case "${failed.name}" fails. ${failed.failure}`, "cases")
    );
  },
  apply(state, { text, weights, cases }, { index }) {
    state.policy = { version: index, text, weights, cases };
    if (state.oversight.shadow?.text === text) state.oversight.shadow = undefined;
  },
});

/** Starts trying rules on new intents, or with no text stops. They decide nothing. */
export const shadowPolicy = defineChange({
  schema: z.strictObject({ kind: z.literal("policy.shadow"), text: policyTextSchema.optional() }),
  type: "policy.shadowed",
  alone: true,
  targets: () => ["shadow policy"],
  check: (state, { text }, context) => (text === undefined ? undefined : checkText(state, text, context)),
  apply(state, { text }, { index, time, signers }) {
    state.oversight.shadow = text === undefined ? undefined : { text, since: index, time, by: signers[0]! };
  },
});
