import { copyFileSync, existsSync, readdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { JWK_SUFFIX } from "../../adapters/keys/keyring";
import { readJsonFile } from "../../adapters/store/json-file";
import { withStore } from "../../adapters/store/open-store";
import { DATABASE_FILE, openDependencies } from "../../engine/data-folder";
import type { Dependencies } from "../../engine/gateway";
import { leaveVoucher } from "../evidence/vouching";
import { endAllSessions } from "../people/sessions";
import { openGateway } from "../realm/open-gateway";
import {
  BACKUP_DATABASE,
  BACKUP_FORMAT,
  copyFiles,
  digestOfFile,
  MANIFEST_FILE,
  type Manifest,
} from "./backup";
import { assertNoRealm, checkLogs, copyDatabase } from "./copy-database";
import { isOutgoing, outgoingIn, withholdUnfiled } from "./payment-files";
import { withScratch } from "./scratch";
import { checkAgainstWitnesses, type WitnessAnswer } from "./witness-check";

export interface Restored {
  time: string;
  logs: { realm: string; size: number; witnesses: WitnessAnswer[] }[];
  /** Payment files that stay in the backup, since the bank may have had them by now. */
  withheld: string[];
}

async function readManifest(backup: string): Promise<Manifest> {
  const manifest = readJsonFile<Manifest>(join(backup, MANIFEST_FILE));
  if (manifest?.format !== BACKUP_FORMAT) throw new Error(`${backup} is not a finished backup of Procura`);
  if ((await digestOfFile(join(backup, BACKUP_DATABASE))) !== manifest.sha256)
    throw new Error(
      `${BACKUP_DATABASE} has changed since the backup was made. It has been edited or damaged`,
    );
  return manifest;
}

/** Keys that are there stay, so another installation's would leave the restored realm unable to sign. */
function assertOwnKeys(backup: string, folder: string): void {
  const [kept, present] = [join(backup, "keys"), join(folder, "keys")];
  for (const name of existsSync(kept) ? readdirSync(kept) : []) {
    if (!name.endsWith(`log${JWK_SUFFIX}`) || !existsSync(join(present, name))) continue;
    const [ours, theirs] = [kept, present].map((keys) => readJsonFile<{ x: string }>(join(keys, name))!.x);
    if (ours !== theirs)
      throw new Error(`${present} holds another realm's keys. Restore into another folder`);
  }
}

/** An old log that nobody objects to would pay again what was paid since, under grants revoked since. */
async function meetWitnesses(staged: Dependencies, unchecked: boolean): Promise<Restored["logs"]> {
  const logs = [];
  for (const { realm, size } of await checkLogs(staged)) {
    const gateway = await openGateway(staged, realm, []);
    const witnesses = await checkAgainstWitnesses(gateway).finally(gateway.close);
    if (size > 0 && !unchecked && witnesses.every(({ standing }) => standing === "silent")) {
      throw new Error(
        [
          `No witness can say whether the realm ${realm} did anything after this backup.`,
          ...witnesses.map(({ witness, detail }) => `${witness}: ${detail}`),
          "Restore into the folder that holds witness.db, or bring a witness back. If neither can be done, give --unchecked",
        ].join("\n  "),
      );
    }
    if (size > 0 && unchecked) await leaveVoucher(gateway);
    await endAllSessions(gateway);
    await withholdUnfiled(gateway);
    logs.push({ realm, size, witnesses });
  }
  return logs;
}

/** Puts a backup into a data folder whose database is empty. Keys and a witness's memory that are there stay. */
export async function restore(
  backup: string,
  folder: string,
  { unchecked = false, database = process.env.DATABASE_URL } = {},
): Promise<Restored> {
  const { time } = await readManifest(backup);
  if (existsSync(join(folder, MANIFEST_FILE)))
    throw new Error(`${folder} is a backup. Give --data the folder that the server uses`);
  assertOwnKeys(backup, folder);
  const dependencies = await openDependencies(folder, database);
  return withScratch(folder, async (scratch) => {
    const file = join(scratch, DATABASE_FILE);
    let logs;
    try {
      await assertNoRealm(dependencies.store);
      copyFiles(backup, folder, (path) => path === MANIFEST_FILE || isOutgoing(path));
      if (!existsSync(join(folder, "keys")))
        throw new Error(`This backup was made without keys. Put them in ${join(folder, "keys")} first`);
      copyFileSync(join(backup, BACKUP_DATABASE), file);
      logs = await withStore(file, async (store) => {
        const met = await meetWitnesses({ ...dependencies, store }, unchecked);
        if (database) await copyDatabase(store, dependencies.store);
        return met;
      });
    } finally {
      await dependencies.store.close();
    }
    if (!database) {
      for (const suffix of ["-wal", "-shm"]) rmSync(join(folder, DATABASE_FILE + suffix), { force: true });
      renameSync(file, join(folder, DATABASE_FILE));
    }
    return { time, logs, withheld: outgoingIn(backup) };
  });
}
