import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { readHead } from "../../adapters/store/entries";
import { packageRoot } from "../../adapters/store/package-root";
import { catchUp } from "../../engine/catch-up";
import { DATABASE_FILE, MAIN_REALM, openDependencies, writeTrust } from "../../engine/data-folder";
import { snapshotsOf } from "../../engine/snapshots";
import { exportAs } from "../../features/evidence/export";
import { witnessRound } from "../../features/evidence/witnessing";
import { createRealm } from "../../features/realm/open-gateway";
import { emptyRealmLog } from "../../kernel/realm-log";
import { orThrow } from "../../kernel/refusal";
import { RULES_VERSION } from "../../kernel/versions/version";
import { playAdministration } from "./frozen/administration";
import { playBankNews } from "./frozen/bank-news";
import { playClockChange, START_MS } from "./frozen/clock-change";
import { furnish } from "./frozen/furnish";
import { kindsMissingFrom } from "./frozen/kinds";
import { bankThatLosesAnswers } from "./frozen/lost-answers";
import { leaveOpenWork } from "./frozen/open-work";
import { playOutsideExecutor } from "./frozen/outside-executor";
import { playProbation, playReviews } from "./frozen/oversight";
import { playPassThrough } from "./frozen/pass-through";
import { playPayments } from "./frozen/payments";
import { playPlans } from "./frozen/plans";
import { moveAndDump } from "./frozen/postgres-dump";
import { playSetBack } from "./frozen/set-back";
import { openStage } from "./frozen/stage";
import { playSuccession } from "./frozen/succession";

const target = join(packageRoot, `lib/verify/fixtures/rules-${RULES_VERSION}`);
if (existsSync(target) && !process.argv.includes("--replace")) {
  console.error(
    `${target} exists. Released evidence must go on verifying, so --replace is only for rules that nobody has used.`,
  );
  process.exit(1);
}

const folder = mkdtempSync(join(tmpdir(), "procura-freeze-"));
process.on("exit", () => rmSync(folder, { recursive: true }));
const saved = { time: START_MS, keys: {}, grants: {} };

/** Opens the folder for one part of the script. Between parts its files are whole, and can be copied. */
async function withStage(play) {
  const dependencies = await openDependencies(folder, "");
  await createRealm(dependencies, MAIN_REALM);
  const stage = await openStage(
    { ...dependencies, connectors: { sandbox: bankThatLosesAnswers(dependencies.store) } },
    saved,
  );
  const result = await play(stage);
  await stage.gateway.close();
  await dependencies.store.close();
  return result;
}

/** A log of any size has a snapshot, which a later release must not mistake for one of its own. */
async function leaveSnapshot({ gateway }) {
  const { store, id } = gateway;
  const realmLog = emptyRealmLog();
  await catchUp(gateway, store.db, id, realmLog, await readHead(store.db, id));
  await snapshotsOf(gateway, id).save(realmLog);
}

await withStage(furnish);
await playSuccession(folder, withStage);
const { open, bundle } = await withStage(async (stage) => {
  const { gateway, cast } = stage;
  await playSetBack(stage);
  await playProbation(stage);
  await playAdministration(stage);
  await playPayments(stage);
  await playOutsideExecutor(stage);
  await playPassThrough(stage);
  await playReviews(stage);
  await playPlans(stage);
  await playBankNews(stage);

  await playClockChange(stage);
  await leaveSnapshot(stage);
  const open = await leaveOpenWork(stage);

  // The first export is logged so that the second, which holds only what is witnessed, has that entry.
  orThrow(await exportAs(gateway, cast.caller("finn"), { form: "csv" }));
  await witnessRound(gateway);
  await writeTrust(gateway, folder);
  const bundle = await text(orThrow(await exportAs(gateway, cast.caller("finn"), {})).text);
  await gateway.store.compact();
  return { open, bundle };
});

const missing = kindsMissingFrom(bundle, RULES_VERSION);
if (missing.length > 0) throw new Error(`The script never makes ${missing.join(", ")}`);

const packed = {
  "bundle.jsonl": bundle,
  "witness.db": readFileSync(join(folder, "witness.db")),
  [DATABASE_FILE]: readFileSync(join(folder, DATABASE_FILE)),
  "postgres.sql": await moveAndDump(folder),
};
rmSync(target, { recursive: true, force: true });
mkdirSync(target, { recursive: true });
for (const [name, content] of Object.entries(packed))
  writeFileSync(join(target, `${name}.gz`), gzipSync(content, { level: 9 }));
for (const name of ["trust.json", "keys", "bank"])
  cpSync(join(folder, name), join(target, name), { recursive: true });
writeFileSync(join(target, "open-work.json"), `${JSON.stringify({ open, ...saved }, null, 2)}\n`);
console.log(`Wrote ${target}`);
