import { existsSync } from "node:fs";
import { join } from "node:path";

type EvaluationCommand = "demo" | "dev";

/** Each evaluation command marks a folder as its own, with a file of its name. */
export const makerOf = (folder: string) =>
  (["demo", "dev"] as const).find((command) => existsSync(join(folder, `${command}.json`)));

/** An evaluation realm's admins are scripts whose keys lie in the folder, so it must never pass for a real one. */
export function assertRealFolder(folder: string): void {
  const command = makerOf(folder);
  if (!command) return;
  throw new Error(
    `${folder} was made by "procura ${command}", and its admins' keys are on disk. Run "procura init" on another folder`,
  );
}

/** An empty database proves nothing: the folder's realm may be in PostgreSQL, and its keys would sign for scripts. */
export function assertFolderFor(command: EvaluationCommand, folder: string): void {
  if (existsSync(join(folder, "keys")) && makerOf(folder) !== command)
    throw new Error(
      `${folder} holds a realm that "procura ${command}" did not make. Give --data another folder`,
    );
}
