import type { Gateway } from "../../engine/gateway";
import type { Service } from "../../engine/repeat";
import { isRefusal } from "../../kernel/refusal";
import { RULES_VERSION } from "../../kernel/versions/version";
import { carryOver } from "../records/carry-over";
import { completeIntents } from "../reports/complete-intents";

/** Moves a realm that an earlier release wrote to the latest rules. If replicas race, one entry is made. */
export async function upgradeRealm(gateway: Gateway): Promise<void> {
  const { identity, rules } = gateway.peek();
  if (!identity) return;
  const upgraded =
    rules < RULES_VERSION &&
    (await gateway.submit({ command: { kind: "rules.upgrade", version: RULES_VERSION } }));
  if (upgraded && isRefusal(upgraded) && upgraded.code !== "rules_current")
    throw new Error(
      `The realm could not be moved to version ${RULES_VERSION} of the rules: ${upgraded.message}`,
    );
  await carryOver(gateway);
  await completeIntents(gateway);
}

/** It runs before anything else, so a serving gateway decides under the latest rules only. */
export const startUpgrade = (gateway: Gateway): Service => ({
  ready: upgradeRealm(gateway),
  stop: async () => undefined,
});
