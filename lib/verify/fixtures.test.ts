import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { nodePolicyEngine } from "../adapters/cedar/node";
import { nodePrimitives as crypto } from "../adapters/keys/node-primitives";
import { CARRYING_ON, eurosPaid } from "../demo/testing/frozen/carry-on";
import { entriesIn, kindsMissingFrom } from "../demo/testing/frozen/kinds";
import { thaw, unpack } from "../demo/testing/frozen/thaw";
import { readCosigned } from "../features/evidence/cosigned";
import { witnessRound } from "../features/evidence/witnessing";
import { orThrow } from "../kernel/refusal";
import { RULES_VERSION } from "../kernel/versions/version";
import { describeDatabases } from "../testing/databases";
import { bundleOf } from "../testing/verified";
import { parseTrust } from "./trust";
import { verifyBundle } from "./verify";

// `node scripts/freeze-evidence.mjs` wrote these. Their keys are those of a throwaway sample bank.
const versions = Array.from({ length: RULES_VERSION }, (_, before) => before + 1);

describe.each(versions)("what was written under version %i of the rules", (version) => {
  const fixture = join(import.meta.dirname, "fixtures", `rules-${version}`);
  const frozen = unpack(fixture, "bundle.jsonl").toString();
  function verify(bundle, resume) {
    const trust = orThrow(parseTrust(crypto, readFileSync(join(fixture, "trust.json"))));
    return verifyBundle({ crypto, policy: nodePolicyEngine(), trust }, [Buffer.from(bundle)], { resume });
  }

  test("still verifies as a bundle", async () => {
    const { report } = await verify(frozen);
    expect(report).toMatchObject({ verdict: "valid", findings: [], checks: { witnesses: "passed" } });
    expect(report.notes.join()).toContain("erased");
  });

  test("holds every kind of command and change of that version", () => {
    expect(kindsMissingFrom(frozen, version)).toEqual([]);
  });

  describeDatabases("as a data folder", (dialect) => {
    test("opens, finishes its open work exactly once, and carries the same log on", async () => {
      const stage = await thaw(fixture, dialect);
      for (const [carryOn, euros] of CARRYING_ON) {
        const before = await eurosPaid(stage);
        await carryOn(stage);
        expect((await eurosPaid(stage)) - before, carryOn.name).toBe(euros);
      }

      const { gateway } = stage;
      await witnessRound(gateway);
      const carriedOn = await bundleOf(gateway, await readCosigned(gateway));
      // The sandbox bank ignores a repeated order, so its balance alone would hide a second release.
      const sent = new Set();
      for (const { type, intent } of entriesIn(carriedOn)) {
        if (type === "intent.deferred") sent.delete(intent);
        if (type !== "token.spent") continue;
        expect(sent.has(intent), intent).toBe(false);
        sent.add(intent);
      }
      const { report } = await verify(carriedOn, (await verify(frozen)).audit);
      expect(report).toMatchObject({
        verdict: "valid",
        findings: [],
        checks: { consistency: "passed", witnesses: "passed" },
      });
      expect(report.entries).toBeGreaterThan(entriesIn(frozen).length);
    });
  });
});
