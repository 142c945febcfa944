import type { Gateway } from "../../engine/gateway";
import { parseVkey, type NoteKey } from "../../kernel/tlog/note";
import type { Forger } from "./copy";

/** A dishonest operator: it holds this gateway's log keys, and the witness inside it. */
export function forgerAt({ crypto, keyring, peek, now }: Gateway): Forger {
  const { logKeys, evidence } = peek();
  const local = evidence.witnessing.witnesses.find(({ url }) => url === undefined);
  const key = local && (parseVkey(crypto, local.vkey, "witness") as NoteKey);
  return {
    crypto,
    logKeys: logKeys.flatMap((logKey) => keyring.find(logKey) ?? []),
    witness: key && { name: key.name, signer: keyring.find(key.publicKey)!, time: now() },
  };
}
