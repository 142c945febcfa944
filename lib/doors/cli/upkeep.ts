import { resolve } from "node:path";
import { isPostgresUrl, withStore } from "../../adapters/store/open-store";
import type { Store } from "../../adapters/store/store";
import { openExistingDependencies } from "../../engine/data-folder";
import type { Dependencies } from "../../engine/gateway";
import { MAY_NOT_REWRITE, sweepErasures, sweptErasures } from "../../features/evidence/erasure/sweep";
import { backUp } from "../../features/upkeep/backup";
import { MOVED_FILE, moveToPostgres } from "../../features/upkeep/move";
import { rebuildProjections } from "../../features/upkeep/rebuild";
import { restore as restoreBackup, type Restored } from "../../features/upkeep/restore";
import { makerOf } from "./folder-kind";
import { withRealm, type RealmOptions } from "./with-realm";

interface Options {
  data: string;
  json?: boolean;
}

async function onFolder<T>(
  data: string,
  work: (dependencies: Dependencies, folder: string) => Promise<T>,
): Promise<T> {
  const dependencies = await openExistingDependencies(resolve(data));
  return work(dependencies, resolve(data)).finally(dependencies.store.close);
}

const sizes = (logs: { realm: string; size: number }[]) =>
  logs.map(({ realm, size }) => `${realm} (${size.toLocaleString("en")} entries)`).join(", ");

export async function backup({ data, out, keys, json }: Options & { out: string; keys: boolean }) {
  const maker = keys ? undefined : makerOf(data);
  if (maker)
    throw new Error(`--no-keys: a folder of "procura ${maker}" holds its people's and agents' keys too`);
  const { time, logs } = await onFolder(data, (dependencies, folder) =>
    backUp(dependencies, folder, resolve(out), keys),
  );
  const holds = keys ? "private keys and personal data" : "personal data";
  console.log(
    json
      ? JSON.stringify({ out, time, logs })
      : `Backed up ${sizes(logs)} to ${out}. It holds ${holds}, and is not encrypted.`,
  );
}

function outlook({ realm, witnesses }: Restored["logs"][number]): string {
  const said = (standing: string) => witnesses.some((answer) => answer.standing === standing);
  if (said("ahead"))
    return `${realm}: a witness has seen entries that the backup lacks. The realm will authorize nothing until two admins start a successor log.`;
  if (said("agrees")) return `${realm}: no witness that answered has seen anything later.`;
  return `${realm}: unchecked. Whatever was paid, revoked or frozen after the backup is forgotten. Freeze the realm and reconcile before agents connect.`;
}

export async function restore(from: string, { data, unchecked, json }: Options & { unchecked?: boolean }) {
  const { time, logs, withheld } = await restoreBackup(resolve(from), resolve(data), { unchecked });
  const lines = [`Restored ${sizes(logs)} as of ${time}.`, ...logs.map(outlook)];
  if (withheld.length > 0)
    lines.push("These payment files were not put back. Send one only if the bank never had it:", ...withheld);
  console.log(json ? JSON.stringify({ time, logs, withheld }) : lines.join("\n"));
}

export async function move({ data, json }: Options) {
  const logs = await onFolder(data, moveToPostgres);
  console.log(
    json
      ? JSON.stringify({ logs })
      : `Moved ${sizes(logs)} to PostgreSQL. Keep DATABASE_URL set from now on. The old file is ${MOVED_FILE}: delete it once you have a backup.`,
  );
}

export async function rebuild({ data, json }: Options) {
  const rebuilt = await onFolder(data, rebuildProjections);
  const text =
    rebuilt.length > 0 ? `Rebuilt ${rebuilt.join(", ")}.` : "Every projection already matches the log.";
  console.log(json ? JSON.stringify({ rebuilt }) : text);
}

/** Opening a database migrates it. On PostgreSQL that needs no data folder, and so none of the keys. */
export async function migrate({ data, json }: Options) {
  const url = process.env.DATABASE_URL;
  const count = ({ db }: Store) => db.migration.count();
  const migrations = await (url && isPostgresUrl(url)
    ? withStore(url, count)
    : onFolder(data, ({ store }) => count(store)));
  console.log(
    json ? JSON.stringify({ migrations }) : `The tables are up to date, after ${migrations} migrations.`,
  );
}

export async function erase(options: Options & RealmOptions) {
  const erasures = await withRealm(options, async (gateway) => {
    const ordered = await sweepErasures(gateway);
    if ((await sweptErasures(gateway)).size >= ordered) return ordered;
    throw new Error(MAY_NOT_REWRITE);
  });
  console.log(
    options.json ? JSON.stringify({ erasures }) : `Erasures carried out: ${erasures}. None is waiting.`,
  );
}
