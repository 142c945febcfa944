import { z } from "zod";
import { defineCommand } from "../command";
import { canBeClosed } from "../intents/revalidate";
import { refuse, type Refusal } from "../refusal";
import { freezeIfUnguarded, markEndings } from "../stops/consequences";
import { RULES_VERSION } from "./version";

/** Moves a realm to later rules. Nobody signs it, since later rules only ever ask for more. */
export const upgradeRules = defineCommand({
  schema: z.strictObject({ kind: z.literal("rules.upgrade"), version: z.int().max(RULES_VERSION) }),
  since: 2,
  // The entry bears the new version, so that an older verifier calls the log incomplete and not invalid.
  begins: ({ version }) => version,
  type: "rules.upgraded",
  decide: ({ rules }, { version }): { from: number } | Refusal =>
    version > rules
      ? { from: rules }
      : refuse("conflict", "rules_current", `The realm already follows version ${rules} of the rules`),
  apply(state, entry) {
    // Version 1 logged no country for a beneficiary, so each is checked afresh before it is paid.
    for (const intent of state.intents.values()) {
      const { facts } = intent.proposal;
      if (facts?.record && facts.payee && !facts.payee.country && canBeClosed(intent))
        intent.proposal = { ...intent.proposal, facts: { ...facts, payee: { ...facts.payee, down: true } } };
    }
    markEndings(state, entry.time);
    freezeIfUnguarded(state, entry);
  },
});
