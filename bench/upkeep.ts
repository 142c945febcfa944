import { statSync } from "node:fs";
import { join } from "node:path";
import { openDependencies } from "../lib/engine/data-folder";
import { backUp, BACKUP_DATABASE } from "../lib/features/upkeep/backup";
import { rebuildProjections } from "../lib/features/upkeep/rebuild";
import { restore } from "../lib/features/upkeep/restore";
import { DIALECTS, withDatabase, type Dialect } from "./databases";
import { CONNECTIONS } from "./http";
import { sendLoad } from "./load";
import { round, secondsOf, type Row } from "./measure";
import { startServer } from "./served";
import { openWorkload } from "./workload";

const SIZES = [5000, 25_000];

/** Resolves to the seconds that making the history took, which is the baseline for going over it again. */
async function fill(folder: string, url: string, intents: number): Promise<number> {
  const { envelopes, close } = await openWorkload(folder, url);
  await close();
  const server = await startServer(folder, url);
  const signed = envelopes(intents);
  return secondsOf(() => sendLoad(signed, { ports: [server.port], connections: CONNECTIONS })).finally(
    server.stop,
  );
}

function measure(database: Dialect, intents: number): Promise<Row> {
  return withDatabase(database, (folder, url) =>
    withDatabase(database, async (elsewhere, empty) => {
      const writeSeconds = await fill(folder, url, intents);
      const dependencies = await openDependencies(folder, url);
      const [backup, restored] = [join(elsewhere, "backup"), join(elsewhere, "restored")];
      const backupSeconds = await secondsOf(() => backUp(dependencies, folder, backup));
      const restoreSeconds = await secondsOf(() =>
        restore(backup, restored, { database: empty, unchecked: true }),
      );
      await dependencies.store.write(({ db }) => db.intent.deleteMany());
      const rebuildSeconds = await secondsOf(() => rebuildProjections(dependencies, folder));
      await dependencies.store.close();
      const backupMegabytes = round(statSync(join(backup, BACKUP_DATABASE)).size / 1e6);
      return {
        database,
        intents,
        writeSeconds,
        backupSeconds,
        restoreSeconds,
        rebuildSeconds,
        secondsPerMillion: [backupSeconds, restoreSeconds, rebuildSeconds]
          .map((seconds) => round((seconds * 1e6) / intents))
          .join(", "),
        backupMegabytes,
      };
    }),
  );
}

/** Backup, restore and rebuilding at two sizes, to show how they grow. */
export async function benchUpkeep(): Promise<Row[]> {
  const rows: Row[] = [];
  for (const database of DIALECTS) for (const intents of SIZES) rows.push(await measure(database, intents));
  return rows;
}
