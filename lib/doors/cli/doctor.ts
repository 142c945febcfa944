import { existsSync, readdirSync, statfsSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { packageRoot } from "../../adapters/store/package-root";
import { openExistingDependencies, realmsIn } from "../../engine/data-folder";
import type { Dependencies } from "../../engine/gateway";
import { openGateway } from "../../features/realm/open-gateway";
import { checkLogs } from "../../features/upkeep/copy-database";
import { examinePostgres } from "../../features/upkeep/examine-postgres";
import { diagnosis, examineRealm, type Diagnosis } from "../../features/upkeep/examine-realm";
import { staleProjections } from "../../features/upkeep/rebuild";
import { readEnvironment } from "../server/environment";
import { hostMismatch } from "./start";

const LOW_DISK_BYTES = 2 ** 30;

/** A check that throws has failed, and the others still run. */
async function attempt(
  check: string,
  run: () => Promise<Diagnosis | Diagnosis[]> | Diagnosis,
): Promise<Diagnosis[]> {
  try {
    return [await run()].flat();
  } catch (error) {
    return [diagnosis(check, "failed", (error as Error).message.trim())];
  }
}

function keyFiles(folder: string): Diagnosis {
  const keys = join(folder, "keys");
  const exposed = readdirSync(keys).filter((name) => statSync(join(keys, name)).mode & 0o077);
  return exposed.length > 0
    ? diagnosis("keys", "failed", `Other users have access to ${exposed.join(", ")}. Give them mode 600`)
    : diagnosis("keys", "ok", "Only their owner can read them");
}

function disk(folder: string): Diagnosis {
  const { bavail, bsize } = statfsSync(folder);
  const free = bavail * bsize;
  return diagnosis(
    "disk",
    free < LOW_DISK_BYTES ? "warning" : "ok",
    `${(free / 2 ** 30).toFixed(1)} GiB free`,
  );
}

function consoleBuild(): Diagnosis {
  return existsSync(join(packageRoot, ".next/BUILD_ID"))
    ? diagnosis("console", "ok", "Built")
    : diagnosis("console", "warning", 'Not built, so only the API would be served. Run "npm run build"');
}

async function database({ store }: Dependencies, deep: boolean): Promise<Diagnosis[]> {
  if (store.dialect === "postgresql") return examinePostgres(store.db);
  const faults = deep ? await store.db.$queryRaw<{ quick_check: string }[]>`PRAGMA quick_check(1)` : [];
  const fault = faults.find(({ quick_check }) => quick_check !== "ok")?.quick_check;
  return [fault ? diagnosis("database", "failed", fault) : diagnosis("database", "ok", "SQLite")];
}

async function realm(dependencies: Dependencies, id: string, folder: string): Promise<Diagnosis[]> {
  const gateway = await openGateway(dependencies, id, []);
  const findings = await examineRealm(gateway, folder).finally(gateway.close);
  const mismatch = hostMismatch(gateway, process.env.PROCURA_URL?.trim() || undefined);
  return [
    diagnosis("log", "ok", `${gateway.peek().size} entries under a signed checkpoint`),
    ...(mismatch ? [diagnosis("address", "failed", mismatch)] : []),
    ...findings,
  ];
}

async function wholeHistory(dependencies: Dependencies, folder: string): Promise<Diagnosis> {
  await checkLogs(dependencies);
  const stale = await staleProjections(dependencies, folder);
  return stale.length > 0
    ? diagnosis("history", "failed", `The log disagrees with ${stale.join(", ")}. Run "procura rebuild"`)
    : diagnosis("history", "ok", "Every entry matches the checkpoint, and every projection matches the log");
}

async function dataFolder(folder: string, deep: boolean): Promise<Diagnosis[]> {
  const dependencies = await openExistingDependencies(folder);
  try {
    const findings = [keyFiles(folder), disk(folder), ...(await database(dependencies, deep))];
    for (const id of await realmsIn(dependencies)) {
      const found = await attempt("log", () => realm(dependencies, id, folder));
      findings.push(...found.map((each) => ({ ...each, check: `${id}: ${each.check}` })));
    }
    return [...findings, ...(deep ? await attempt("history", () => wholeHistory(dependencies, folder)) : [])];
  } finally {
    await dependencies.store.close();
  }
}

async function diagnose(folder: string, deep = false): Promise<Diagnosis[]> {
  const settings = () => (readEnvironment(), diagnosis("settings", "ok", "Valid"));
  return [
    ...(await attempt("settings", settings)),
    consoleBuild(),
    ...(await attempt("data", () => dataFolder(folder, deep))),
  ];
}

export async function doctor({ data, deep, json }: { data: string; deep?: boolean; json?: boolean }) {
  const findings = await diagnose(resolve(data), deep);
  const healthy = findings.every(({ status }) => status !== "failed");
  const lines = findings.map(({ status, check, detail }) => `${status.padEnd(8)} ${check}: ${detail}`);
  console.log(json ? JSON.stringify({ healthy, findings }) : lines.join("\n"));
  process.exitCode = healthy ? 0 : 1;
}
