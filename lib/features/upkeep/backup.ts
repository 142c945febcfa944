import { createHash } from "node:crypto";
import {
  cpSync,
  createReadStream,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { open } from "node:fs/promises";
import { basename, join, relative, sep } from "node:path";
import { pipeline } from "node:stream/promises";
import Database from "better-sqlite3";
import { writeJsonFile } from "../../adapters/store/json-file";
import { withStore } from "../../adapters/store/open-store";
import { DATABASE_FILE, realmsIn } from "../../engine/data-folder";
import type { Dependencies } from "../../engine/gateway";
import { checkLogs, copyDatabase } from "./copy-database";
import { SCRATCH_PREFIX } from "./scratch";

export const BACKUP_FORMAT = "procura-backup/1";
/** Written last, so a folder without it is no backup. */
export const MANIFEST_FILE = "backup.json";
/** Not the name that a server opens, so that a backup is never served without meeting the witness check. */
export const BACKUP_DATABASE = "backup.db";

export interface Manifest {
  format: string;
  time: string;
  logs: { realm: string; size: number }[];
  /** Of the database file. */
  sha256: string;
}

export async function digestOfFile(path: string): Promise<string> {
  const hash = createHash("sha256");
  await pipeline(createReadStream(path), hash);
  return hash.digest("hex");
}

/** A witness's memory is a database too. One that went back in time with the log could not object to that. */
const isDatabase = (name: string) => /\.db(-wal|-shm|-journal)?$/.test(name);

/** Copies what a folder holds besides databases, and leaves alone whatever is there already. */
export function copyFiles(from: string, to: string, isLeftOut: (path: string) => boolean): void {
  // A payment file may be collected between the listing and the copy.
  const filter = (path: string) =>
    !isLeftOut(relative(from, path)) && lstatSync(path, { throwIfNoEntry: false }) !== undefined;
  for (const name of readdirSync(from)) {
    if (isDatabase(name) || name.startsWith(SCRATCH_PREFIX) || name === "lost+found") continue;
    cpSync(join(from, name), join(to, name), { recursive: true, force: false, dereference: true, filter });
  }
}

async function writeDatabase({ store }: Dependencies, folder: string, file: string): Promise<void> {
  if (store.dialect === "postgresql") return withStore(file, (copy) => copyDatabase(store, copy));
  writeFileSync(file, "", { mode: 0o600 });
  const database = new Database(join(folder, DATABASE_FILE), { readonly: true });
  database.prepare("VACUUM INTO ?").run(file);
  database.close();
}

async function flush(folder: string): Promise<void> {
  for (const entry of readdirSync(folder, { recursive: true, withFileTypes: true })) {
    if (!entry.isFile()) continue;
    const file = await open(join(entry.parentPath, entry.name));
    await file.sync().finally(() => file.close());
  }
}

/** Copies a data folder and its database, of either dialect, as of one moment. The server may be running. */
export async function backUp(
  dependencies: Dependencies,
  folder: string,
  out: string,
  withKeys = true,
): Promise<Manifest> {
  if ((out + sep).startsWith(folder + sep)) throw new Error("A backup must lie outside the data folder");
  if (existsSync(out)) throw new Error(`${basename(out)} already exists. A backup needs a new folder`);
  await realmsIn(dependencies);
  mkdirSync(out, { recursive: true, mode: 0o700 });
  try {
    const time = new Date(dependencies.clock.wall()).toISOString();
    const file = join(out, BACKUP_DATABASE);
    await writeDatabase(dependencies, folder, file);
    // After the database, so that every key that its log names is among them.
    copyFiles(folder, out, (path) => !withKeys && ["keys", "agents", "executors"].includes(path));
    const logs = await withStore(file, (store) => checkLogs({ ...dependencies, store }));
    const manifest = { format: BACKUP_FORMAT, time, logs, sha256: await digestOfFile(file) };
    await flush(out);
    writeJsonFile(join(out, MANIFEST_FILE), manifest);
    return manifest;
  } catch (error) {
    rmSync(out, { recursive: true, force: true });
    throw error;
  }
}
