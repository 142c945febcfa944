import { chmodSync, cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { describe, expect, onTestFinished, test } from "vitest";
import { nodePolicyEngine } from "../adapters/cedar/node";
import { nodePrimitives as crypto } from "../adapters/keys/node-primitives";
import { DATABASE_FILE, MAIN_REALM, openDependencies } from "../engine/data-folder";
import { readCosigned } from "../features/evidence/cosigned";
import { witnessRound } from "../features/evidence/witnessing";
import { openGateway } from "../features/realm/open-gateway";
import { RULES_VERSION } from "../kernel/decide";
import { orThrow } from "../kernel/refusal";
import { temporaryFolder } from "../testing/databases";
import { bundleOf } from "../testing/verified";
import { parseTrust } from "./trust";
import { verifyBundle } from "./verify";

// `node scripts/freeze-evidence.mjs` wrote these. Their keys are those of a throwaway sample bank.
const versions = Array.from({ length: RULES_VERSION }, (_, before) => `rules-${before + 1}`);

describe.each(versions)("what was written under %s", (version) => {
  const fixture = join(import.meta.dirname, "fixtures", version);
  const unpacked = (name) => gunzipSync(readFileSync(join(fixture, `${name}.gz`)));
  function verify(bundle, resume) {
    const trust = orThrow(parseTrust(crypto, readFileSync(join(fixture, "trust.json"))));
    return verifyBundle({ crypto, policy: nodePolicyEngine(), trust }, [Buffer.from(bundle)], { resume });
  }

  test("still verifies as a bundle, and its data folder opens and carries the same log on", async () => {
    const { report, audit } = await verify(unpacked("bundle.jsonl"));
    expect(report).toMatchObject({ verdict: "valid", findings: [], checks: { witnesses: "passed" } });
    expect(report.notes.join()).toContain("erased");

    const folder = temporaryFolder();
    for (const name of [DATABASE_FILE, "witness.db"]) writeFileSync(join(folder, name), unpacked(name));
    cpSync(join(fixture, "keys"), join(folder, "keys"), { recursive: true });
    // Git keeps no file modes.
    for (const name of readdirSync(join(folder, "keys"))) chmodSync(join(folder, "keys", name), 0o600);
    const dependencies = await openDependencies(folder, "");
    onTestFinished(() => dependencies.store.close());
    const later = audit.realmLog.state.time + 60_000;
    const clock = { wall: () => later, elapsed: () => later };
    const gateway = await openGateway({ ...dependencies, clock }, MAIN_REALM, []);
    onTestFinished(() => gateway.close());

    const { entry } = orThrow(await gateway.submit({ command: { kind: "log.export", form: "bundle" } }));
    await witnessRound(gateway);
    const carriedOn = await verify(await bundleOf(gateway, await readCosigned(gateway)), audit);
    expect(carriedOn.report).toMatchObject({
      findings: [],
      entries: entry.index + 1,
      checks: { consistency: "passed", witnesses: "passed" },
    });
  });
});
