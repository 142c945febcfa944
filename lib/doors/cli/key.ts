import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { ensureHsmKey } from "../../adapters/keys/hsm-key";
import { HSM_SUFFIX, JWK_SUFFIX } from "../../adapters/keys/keyring";
import { writeJsonFile } from "../../adapters/store/json-file";
import { orThrow } from "../../kernel/refusal";

interface KeyOptions {
  data: string;
  module: string;
  token: string;
  label?: string;
  pinVariable: string;
  json?: boolean;
}

/** Makes or finds a key in an HSM, and files its whereabouts in the keys folder under `name`. */
export function key(
  name: string,
  { data, module, token, label = `procura-${name}`, pinVariable, json }: KeyOptions,
): void {
  if (!/^\w[\w.-]{0,63}$/.test(name)) throw new Error("A key's name is letters, digits, dots and dashes");
  const path = join(resolve(data), "keys", name);
  if (existsSync(path + JWK_SUFFIX) || existsSync(path + HSM_SUFFIX))
    throw new Error(`There is already a key named ${name}. Choose another name, and rotate to it`);
  const place = { module: resolve(module), token, label, pinVariable };
  const signer = orThrow(ensureHsmKey(place));
  writeJsonFile(path + HSM_SUFFIX, place);
  console.log(json ? JSON.stringify({ name, key: signer.publicKey }) : signer.publicKey.x);
}
