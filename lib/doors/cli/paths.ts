import { existsSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { getSystemErrorMap } from "node:util";
import type { Command } from "commander";

function checkKind(given: unknown, wanted: string | undefined): void {
  if (wanted !== "file" && wanted !== "dir") return;
  for (const path of [given].flat()) {
    if (typeof path !== "string" || !existsSync(path)) continue;
    const isFolder = statSync(path).isDirectory();
    if (isFolder && wanted === "file") throw new Error(`${path} is a folder, where a file is needed`);
    if (!isFolder && wanted === "dir") throw new Error(`${path} is a file, where a folder is needed`);
  }
}

/** Checks each `<file>` and `<dir>` that a command was given. Node's error for reading a folder names no path. */
export function checkPaths(command: Command): void {
  for (const [position, argument] of command.registeredArguments.entries())
    checkKind(command.processedArgs[position], argument.name());
  for (const option of command.options)
    checkKind(command.getOptionValue(option.attributeName()), /<(\w+)>/.exec(option.flags)?.[1]);
}

/** The first step of a path that is missing or is not a folder. */
function breakIn(path: string): string {
  const parent = dirname(path);
  if (!existsSync(parent)) return parent === path ? path : breakIn(parent);
  return statSync(parent).isDirectory() ? path : parent;
}

/** What went wrong with a path, if that is what the error is about. */
export function explainPath({ code, errno, path }: NodeJS.ErrnoException): string | undefined {
  if (path === undefined || errno === undefined) return undefined;
  if (code === "ENOTDIR") return `${breakIn(path)} is a file, where a folder is needed`;
  if (code !== "ENOENT") return `Cannot use ${path}: ${getSystemErrorMap().get(errno)?.[1] ?? code}`;
  return existsSync(dirname(path)) ? `${path} does not exist` : `There is no folder ${dirname(path)}`;
}
