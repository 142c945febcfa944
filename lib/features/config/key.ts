import { z } from "zod";
import { publicKeySchema, type PublicKey } from "../../kernel/crypto/public-key";
import { isFields, type Comparison, type KeyHolder } from "./section";

/** A public JWK. No message here quotes what was given, since it may be a private key. */
export const keySchema = z.preprocess((key, context) => {
  if (!isFields(key)) context.addIssue("Give a public key as a JWK, which `procura keygen` prints");
  else if ("d" in key)
    context.addIssue("This is a private key, which stays with its holder. Give the public half");
  return key;
}, publicKeySchema);

/** For something new whose key the file does not give. */
export function keyOf(realm: Comparison, kind: KeyHolder, id: string): PublicKey {
  const key = realm.keyOf?.(kind, id);
  if (!key) throw realm.fault([id], `Give this ${kind}'s public \`key\`, which \`procura keygen\` prints`);
  return key;
}
