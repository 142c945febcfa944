import { join } from "node:path";
import { generateJwk, type PrivateJwk } from "../../adapters/keys/software-key";
import { readJsonFile, writeJsonFile } from "../../adapters/store/json-file";

export type KeyOf = (name: string) => PrivateJwk;

/** The keys of the file's agents and executors. Each is made once, so their files stay good across edits. */
export function keysIn(folder: string): KeyOf {
  return (name) => {
    const path = join(folder, "dev-keys", `${name}.jwk`);
    if (!readJsonFile(path)) writeJsonFile(path, generateJwk());
    return readJsonFile<PrivateJwk>(path)!;
  };
}
