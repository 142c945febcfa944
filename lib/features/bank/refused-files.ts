import { readdir, readFile, rename } from "node:fs/promises";
import { join } from "node:path";
import { checkRole, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import type { Refusal } from "../../kernel/refusal";
import { fileBanksOf, unlessGone, WHY } from "./inbox";
import { bankFolderOf } from "./iso20022-connector";

const SHOWN_PER_CONNECTOR = 10;

async function refusedPaths(gateway: Gateway): Promise<Map<string, string>> {
  const paths = new Map<string, string>();
  for (const connector of fileBanksOf(gateway)) {
    const shelf = join(bankFolderOf(gateway, connector), "refused");
    const names = new Set(await readdir(shelf).catch(unlessGone));
    const explained = [...names].filter((name) => names.has(name + WHY)).sort();
    for (const name of explained.slice(-SHOWN_PER_CONNECTOR))
      paths.set(`${connector}/refused/${name}`, join(shelf, name));
  }
  return paths;
}

/** The latest files in each inbox that could not be imported, until somebody dismisses or deletes them. */
export async function refusedFiles(gateway: Gateway): Promise<{ name: string; why: string }[]> {
  const refused = [];
  for (const [name, path] of await refusedPaths(gateway)) {
    const why = await readFile(path + WHY, "utf8").catch(unlessGone);
    if (why) refused.push({ name, why });
  }
  return refused;
}

/** Takes a refused file's notice off the pages. The file and its explanation stay where they are. */
export async function dismissRefusedFile(
  gateway: Gateway,
  caller: PersonCaller,
  name: string,
): Promise<Refusal | undefined> {
  const fault = await checkRole(gateway, caller, ["admin", "approver"]);
  const path = (await refusedPaths(gateway)).get(name);
  if (fault || !path) return fault;
  await rename(path + WHY, `${path}.dismissed.txt`).catch(unlessGone);
  gateway.log.info({ person: caller.person, file: path }, "A refused bank file was dismissed");
  return undefined;
}
