import type { Primitives } from "../kernel/crypto/primitives";
import type { Dependencies } from "./gateway";

/**
 * For spending a token that this process has just signed. A software key was tested when it was loaded, so its
 * signature is not verified again. An HSM can begin to fail at any time, so its signature is.
 */
export function ownTokenCrypto({ crypto, keyring }: Pick<Dependencies, "crypto" | "keyring">): Primitives {
  return {
    ...crypto,
    verify: (key, message, signature) =>
      keyring.find(key)?.isSoftware ?? crypto.verify(key, message, signature),
  };
}
