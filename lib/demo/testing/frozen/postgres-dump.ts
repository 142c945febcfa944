import { execFileSync } from "node:child_process";
import pg from "pg";
import { emptyPostgres } from "../../../adapters/store/testing/postgres";
import { openDependencies } from "../../../engine/data-folder";
import { moveToPostgres } from "../../../features/upkeep/move";

/** Moves a folder's realm to PostgreSQL as `procura move` does, and resolves to plain SQL that makes it again. */
export async function moveAndDump(folder) {
  const url = await emptyPostgres();
  const dependencies = await openDependencies(folder, url);
  await moveToPostgres(dependencies, folder).finally(() => dependencies.store.close());
  const options = ["--no-owner", "--no-privileges", "--rows-per-insert=500"];
  const dump = execFileSync("pg_dump", [...options, url], { encoding: "utf8", maxBuffer: 2 ** 28 });
  // Only psql understands these two lines.
  return dump.replace(/^\\(un)?restrict .*\n/gm, "");
}

/** Resolves to the URL of a new database that holds the dump. */
export async function loadDump(sql) {
  const url = await emptyPostgres();
  const client = new pg.Client(url);
  await client.connect();
  await client.query(sql).finally(() => client.end());
  return url;
}
