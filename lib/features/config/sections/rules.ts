import { z } from "zod";
import { DEFAULT_WEIGHTS, weightsSchema } from "../../../kernel/intents/risk-score";
import { currentOperations } from "../../../kernel/lookup";
import { casesSchema } from "../../../kernel/policy/cases";
import { policyTextSchema } from "../../../kernel/policy/changes";
import type { RealmState } from "../../../kernel/state";
import { danglingNames } from "../../policy/describe";
import { defineSection, isSame } from "../section";

const wholeSchema = z.strictObject({
  text: policyTextSchema,
  weights: z.partialRecord(weightsSchema.keyType, weightsSchema.valueType).optional(),
  cases: casesSchema.optional(),
});

const contentOf = ({ text, weights, cases = [] }: Omit<RealmState["policy"], "version">) => ({
  // A browser's text box sends other line ends than a file is read with.
  text: text.replace(/\r\n?/g, "\n"),
  weights,
  cases,
});

/** The Cedar text alone, or with the risk weights and cases that are published with it. Those left out stay. */
export const rules = defineSection({
  schema: z.union([policyTextSchema, wholeSchema]).nullable(),
  compare(given, realm) {
    if (given === null) return;
    const { state, gateway } = realm;
    const { text, weights, cases } = typeof given === "string" ? wholeSchema.parse({ text: given }) : given;
    const place = typeof given === "string" ? [] : ["text"];
    const [problem] = gateway.policy.validate(text, currentOperations(state));
    if (problem) throw realm.fault([...place, problem.line ?? 0], problem.message);
    const held = realm.policy;
    const wanted = { text, weights: { ...held.weights, ...weights }, cases: cases ?? held.cases };
    if (isSame(contentOf(held), contentOf(wanted))) state.policy = held;
    else realm.add({ kind: "policy.publish", ...wanted }, []);
    // Not a mistake in the file: the group or panel can still be made in the console.
    const compiled = gateway.policy.compile(text).rules.values();
    for (const warning of danglingNames(
      compiled,
      [...state.groups.keys()],
      [...state.oversight.panels.keys()],
    ))
      realm.note(warning);
  },
  write({ state }) {
    const content = contentOf(state.policy);
    return content.cases.length === 0 && isSame(content.weights, DEFAULT_WEIGHTS) ? content.text : content;
  },
});
