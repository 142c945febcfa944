import { chmodSync, cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { onTestFinished } from "vitest";
import { DATABASE_FILE, openDependencies } from "../../../engine/data-folder";
import { temporaryFolder } from "../../../testing/databases";
import { loadDump } from "./postgres-dump";
import { openStage } from "./stage";

export const unpack = (fixture, name) => gunzipSync(readFileSync(join(fixture, `${name}.gz`)));

/** Opens a copy of a frozen data folder a minute after it was left, until the test ends. */
export async function thaw(fixture, dialect) {
  const folder = temporaryFolder();
  for (const name of dialect === "sqlite" ? [DATABASE_FILE, "witness.db"] : ["witness.db"])
    writeFileSync(join(folder, name), unpack(fixture, name));
  cpSync(join(fixture, "keys"), join(folder, "keys"), { recursive: true });
  if (existsSync(join(fixture, "bank")))
    cpSync(join(fixture, "bank"), join(folder, "bank"), { recursive: true });
  // Git keeps no file modes.
  for (const name of readdirSync(join(folder, "keys"))) chmodSync(join(folder, "keys", name), 0o600);

  const database = dialect === "sqlite" ? "" : await loadDump(unpack(fixture, "postgres.sql").toString());
  const dependencies = await openDependencies(folder, database);
  onTestFinished(() => dependencies.store.close());
  const { open, ...saved } = JSON.parse(readFileSync(join(fixture, "open-work.json"), "utf8"));
  const stage = await openStage(dependencies, { ...saved, time: saved.time + 60_000 });
  onTestFinished(() => stage.gateway.close());
  return { ...stage, open };
}
