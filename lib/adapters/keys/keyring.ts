import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readJson } from "../../kernel/crypto/json";
import type { Signer } from "../../kernel/crypto/primitives";
import type { PublicKey } from "../../kernel/crypto/public-key";
import { isRefusal, parseWith } from "../../kernel/refusal";
import { hsmKeySchema, hsmSigner } from "./hsm-key";
import { signsWell } from "./node-primitives";
import { generateJwk, privateJwkSchema, softwareSigner } from "./software-key";

/** The private keys that this process may sign with. The log says which of them count. */
export interface Keyring {
  find(publicKey: PublicKey): Signer | undefined;
  /** The key of this name, which is made if there is none. */
  ensure(name: string): Signer;
}

export const JWK_SUFFIX = ".jwk";
export const HSM_SUFFIX = ".hsm.json";

function openKey(path: string): Signer {
  const json = readJson(readFileSync(path));
  const value = isRefusal(json) ? undefined : json.value;
  if (path.endsWith(JWK_SUFFIX)) {
    const jwk = privateJwkSchema.safeParse(value).data;
    if (!jwk) throw new Error(`${path} is not a private Ed25519 JWK`);
    const signer = softwareSigner(jwk);
    if (!signsWell(signer)) throw new Error(`${path} makes signatures that do not verify`);
    return { ...signer, isSoftware: true };
  }
  const place = parseWith(hsmKeySchema, value);
  const signer = isRefusal(place) ? place : hsmSigner(place);
  if (isRefusal(signer)) throw new Error(`${path}: ${signer.message}`);
  return signer;
}

/** Keys as `NAME.jwk` files that only their owner can read, or as `NAME.hsm.json` files that say where they are. */
export function fileKeyring(folder: string): Keyring {
  const byFile = new Map<string, Signer>();
  const byKey = new Map<string, Signer>();

  function open(file: string): Signer {
    const signer = byFile.get(file) ?? openKey(join(folder, file));
    byFile.set(file, signer);
    byKey.set(signer.publicKey.x, signer);
    return signer;
  }

  return {
    find({ x }) {
      // A key that was added by rotation appears in the folder while the server runs.
      for (const suffix of [JWK_SUFFIX, HSM_SUFFIX]) {
        if (byKey.has(x) || !existsSync(folder)) break;
        for (const file of readdirSync(folder)) if (file.endsWith(suffix)) open(file);
      }
      return byKey.get(x);
    },
    ensure(name) {
      if (existsSync(join(folder, name + HSM_SUFFIX))) return open(name + HSM_SUFFIX);
      const path = join(folder, name + JWK_SUFFIX);
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      if (!existsSync(path))
        writeFileSync(path, JSON.stringify(generateJwk()), { mode: 0o600, flag: "wx", flush: true });
      return open(name + JWK_SUFFIX);
    },
  };
}
