import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { pino } from "pino";
import { nodePolicyEngine } from "../adapters/cedar/node";
import { fileKeyring } from "../adapters/keys/keyring";
import { nodePrimitives } from "../adapters/keys/node-primitives";
import { readHead } from "../adapters/store/entries";
import { writeJsonFile } from "../adapters/store/json-file";
import { isPostgresUrl, openStore } from "../adapters/store/open-store";
import type { Store } from "../adapters/store/store";
import { openWitnessMemory, type WitnessMemory } from "../adapters/witness/memory";
import { trustOf } from "../verify/trust";
import { alertsInMemory } from "./alerts";
import { systemClock } from "./clock";
import type { Dependencies, Gateway } from "./gateway";

/** The id of a folder's first realm. */
export const MAIN_REALM = "main";

export const DATABASE_FILE = "procura.db";

const WHERE_ELSE =
  'Check DATABASE_URL. After a loss run "procura restore", and in a new folder "procura init"';

const LOG_LEVELS = ["debug", "info", "warn", "error", "silent"];

function databaseTimeoutMs(): number | undefined {
  const seconds = process.env.PROCURA_DATABASE_TIMEOUT_SECONDS?.trim();
  if (!seconds) return undefined;
  if (/^[1-9]\d*$/.test(seconds) && Number(seconds) <= 600) return Number(seconds) * 1000;
  throw new Error("PROCURA_DATABASE_TIMEOUT_SECONDS must be a whole number from 1 to 600");
}

/** Opens a folder's keys and database, making them if need be. `DATABASE_URL` selects PostgreSQL. */
export async function openDependencies(
  folder: string,
  database = process.env.DATABASE_URL,
): Promise<Dependencies> {
  if (database && !isPostgresUrl(database)) throw new Error("DATABASE_URL must start with postgresql://");
  const level = process.env.PROCURA_LOG_LEVEL || "info";
  if (!LOG_LEVELS.includes(level))
    throw new Error(`PROCURA_LOG_LEVEL must be one of ${LOG_LEVELS.join(", ")}`);
  const timeoutMs = databaseTimeoutMs();
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const store = await openStore(database || join(folder, DATABASE_FILE), timeoutMs);
  let witnessMemory: WitnessMemory | undefined;
  return {
    folder,
    store: { ...store, close: () => store.close().finally(() => witnessMemory?.close()) },
    witnessMemory: () => (witnessMemory ??= openWitnessMemory(join(folder, "witness.db"))),
    keyring: fileKeyring(join(folder, "keys")),
    crypto: nodePrimitives,
    policy: nodePolicyEngine(),
    clock: systemClock,
    alerts: alertsInMemory(systemClock.elapsed),
    log: pino({ level }, process.stderr),
  };
}

/** For commands that need a realm to be there already, so that a mistyped path makes nothing. */
export async function openExistingDependencies(folder: string): Promise<Dependencies> {
  if (!existsSync(join(folder, "keys")))
    throw new Error(`${folder} holds no realm. Make one with "procura init" or "procura demo"`);
  if (!process.env.DATABASE_URL && !existsSync(join(folder, DATABASE_FILE)))
    throw new Error(`${folder} holds keys but no ${DATABASE_FILE}. ${WHERE_ELSE}`);
  return openDependencies(folder);
}

/** The ids of the database's realms, the first realm first. */
export async function realmsIn({ store }: { store: Pick<Store, "db"> }): Promise<string[]> {
  const ids = (await store.db.realm.findMany({ orderBy: { id: "asc" } })).map(({ id }) => id);
  if (ids.length === 0) throw new Error(`The database holds no realm. ${WHERE_ELSE}`);
  return ids.sort((first, second) => Number(second === MAIN_REALM) - Number(first === MAIN_REALM));
}

export async function assertFounded(dependencies: Dependencies, realm: string): Promise<void> {
  const ids = await realmsIn(dependencies);
  if (!ids.includes(realm))
    throw new Error(`There is no realm ${realm} here. Give --realm ${ids.join(" or ")}`);
  if ((await readHead(dependencies.store.db, realm)).size === 0)
    throw new Error(`The founders of the realm ${realm} have not both signed yet`);
}

export const trustPath = (folder: string, realm: string) =>
  join(folder, realm === MAIN_REALM ? "trust.json" : `trust.${realm}.json`);

/** Writes what an auditor pins. Call it once the realm has been founded. */
export async function writeTrust(gateway: Gateway, folder: string, url?: string): Promise<void> {
  const trust = await gateway.read((state) =>
    trustOf(gateway.crypto, state, url && `${url}/log/${gateway.id}/witness`),
  );
  writeJsonFile(trustPath(folder, gateway.id), trust);
}
