import { z } from "zod";
import { defineCommand } from "../command";
import { refuse, type Refusal } from "../refusal";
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
  apply: () => undefined,
});
