import { z } from "zod";
import { DEFAULT_WEIGHTS, weightsUnder } from "../../../kernel/intents/risk-score";
import { casesSchema } from "../../../kernel/policy/cases";
import { policyTextSchema } from "../../../kernel/policy/changes";
import type { RealmState } from "../../../kernel/state";
import { RULES_VERSION } from "../../../kernel/versions/version";
import { checkingRules } from "../../policy/check-rules";
import { finishInTurns } from "../../policy/prepare-rules";
import { seekingCautions } from "../../policy/slips/cautions";
import { seekingSlips } from "../../policy/slips/slips";
import { vocabularyOf } from "../../policy/vocabulary";
import { defineSection, isSame } from "../section";

const wholeSchema = z.strictObject({
  text: policyTextSchema,
  weights: z.partialRecord(z.enum(Object.keys(DEFAULT_WEIGHTS)), z.int().min(0).max(100)).optional(),
  cases: casesSchema.optional(),
});

const contentOf = ({ text, weights, cases = [] }: Omit<RealmState["policy"], "version">) => ({
  // A browser's text box sends other line ends than a file is read with.
  text: text.replace(/\r\n?/g, "\n"),
  weights: weightsUnder(RULES_VERSION, weights),
  cases,
});

/** The Cedar text alone, or with the risk weights and cases that are published with it. Those left out stay. */
export const rules = defineSection({
  schema: z.union([policyTextSchema, wholeSchema]).nullable(),
  async compare(given, realm) {
    if (given === null) return;
    const { state, gateway } = realm;
    const { text, weights, cases } = typeof given === "string" ? wholeSchema.parse({ text: given }) : given;
    const place = typeof given === "string" ? [] : ["text"];
    const held = state.policy;
    const wanted = { text, weights: { ...contentOf(held).weights, ...weights }, cases: cases ?? held.cases };
    const isInForce = isSame(contentOf(held), contentOf(wanted));
    const vocabulary = vocabularyOf(state, Infinity);
    const [invalid] = await finishInTurns(gateway.policy.prepare(text, vocabulary.operations, state));
    const isSlipped =
      !invalid && !isInForce && (await finishInTurns(checkingRules(gateway.policy, state, text)));
    const [problem] = isSlipped
      ? await finishInTurns(seekingSlips(gateway.policy, text, vocabulary))
      : [invalid];
    if (problem) throw realm.fault([...place, problem.line ?? 0], problem.message);
    if (!isInForce) realm.add({ kind: "policy.publish", ...wanted }, []);
    // Not a mistake in the file: the group or panel can still be made in the console.
    for (const caution of await finishInTurns(seekingCautions(gateway.policy, text, vocabulary)))
      realm.note(caution);
  },
  write({ state }) {
    const content = contentOf(state.policy);
    return content.cases.length === 0 && isSame(content.weights, DEFAULT_WEIGHTS) ? content.text : content;
  },
});
