import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { readJson } from "../../kernel/crypto/json";
import { isRefusal } from "../../kernel/refusal";

/** Writes a file that only its owner can read, whole or not at all. */
export function writeJsonFile(path: string, value: unknown): void {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  // Replicas that share a folder write the same file at the same moment.
  const partial = `${path}.${randomUUID()}.partial`;
  writeFileSync(partial, `${JSON.stringify(value, null, 2)}\n`, { mode: 0o600, flush: true });
  renameSync(partial, path);
}

export function readJsonFile<T>(path: string): T | undefined {
  if (!existsSync(path)) return undefined;
  const json = readJson(readFileSync(path));
  if (isRefusal(json)) throw new Error(`${path} is damaged. ${json.message}`);
  return json.value as T;
}
