import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { packageRoot } from "../../adapters/store/package-root";
import { DATABASE_FILE, openDependencies } from "../../engine/data-folder";
import { sweepErasures } from "../../features/evidence/erasure/sweep";
import { exportAs } from "../../features/evidence/export";
import { draftRotation } from "../../features/evidence/signing-keys";
import { RULES_VERSION } from "../../kernel/decide";
import { orThrow } from "../../kernel/refusal";
import { openDemo } from "../open-demo";
import { orderErasure } from "./erase";

const target = join(packageRoot, `lib/verify/fixtures/rules-${RULES_VERSION}`);
if (existsSync(target) && !process.argv.includes("--replace")) {
  console.error(
    `${target} exists. Released evidence must go on verifying, so --replace is only for rules that nobody has used.`,
  );
  process.exit(1);
}

const folder = mkdtempSync(join(tmpdir(), "procura-freeze-"));
const dependencies = await openDependencies(folder, "");
const { gateway, desk } = await openDemo(dependencies, folder, false);
const { cast } = desk;

// The sample bank has most kinds of entry. These are the ones that concern the evidence itself.
for (const use of ["log", "token"]) {
  const draft = orThrow(await draftRotation(gateway, cast.caller("ada"), { use }));
  for (const admin of cast.admins) orThrow(await cast.signDraft(admin, draft));
}
orThrow(await cast.change({ kind: "key.retire", key: gateway.peek().logKeys[0] }));
orThrow(await cast.change({ kind: "person.suspend", id: "eva" }));
orThrow(await orderErasure(cast, { of: "person", id: "eva" }));
await sweepErasures(gateway);
const bundle = await text(orThrow(await exportAs(gateway, cast.caller("finn"), {})).text);
await gateway.close();
await dependencies.store.close();

rmSync(target, { recursive: true, force: true });
mkdirSync(target, { recursive: true });
writeFileSync(join(target, "bundle.jsonl.gz"), gzipSync(bundle));
for (const name of [DATABASE_FILE, "witness.db"])
  writeFileSync(join(target, `${name}.gz`), gzipSync(readFileSync(join(folder, name))));
for (const name of ["trust.json", "keys"])
  cpSync(join(folder, name), join(target, name), { recursive: true });
rmSync(folder, { recursive: true });
console.log(`Wrote ${target}`);
