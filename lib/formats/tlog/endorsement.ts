import { concatBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import type { Primitives, Signer } from "../../kernel/crypto/primitives";
import { isRefusal } from "../../kernel/refusal";
import { parseVkey, signatureLine, type Note, type NoteKey } from "../../kernel/tlog/note";

// A log key's word that another follows it. It travels as a signature line of a checkpoint, where readers that
// do not know it pass it over (c2sp.org/signed-note), so receipts and parts prove a rotation in their own format.

const NAME = "procura-log-key/1";
const SIGNATURE_BYTES = 64;

const endorsedText = (genesis: string, vkey: string) => `${NAME}\n${genesis}\n${vkey}\n`;

export function endorsementLine(crypto: Primitives, genesis: string, vkey: string, signer: Signer): string {
  const payload = concatBytes(signer.sign(endorsedText(genesis, vkey)), utf8ToBytes(vkey));
  return signatureLine(crypto, { name: NAME, role: "log", publicKey: signer.publicKey }, payload);
}

/** `pinned`, and the keys to which the note's endorsements lead from them, in the order of its lines. */
export function endorsedKeys(crypto: Primitives, genesis: string, pinned: string[], note: Note): string[] {
  const known = new Map(pinned.map((vkey) => [vkey, parseVkey(crypto, vkey, "log") as NoteKey]));
  for (const { payload, line } of note.signatures.filter(({ name }) => name === NAME)) {
    const vkey = new TextDecoder().decode(payload.subarray(SIGNATURE_BYTES));
    const key = parseVkey(crypto, vkey, "log");
    if (isRefusal(key)) continue;
    const by = [...known.values()].find(
      ({ publicKey }) =>
        publicKey.kty === "OKP" &&
        signatureLine(crypto, { name: NAME, role: "log", publicKey }, payload) === line,
    );
    if (by && crypto.verify(by.publicKey, endorsedText(genesis, vkey), payload.subarray(0, SIGNATURE_BYTES)))
      known.set(vkey, key);
  }
  return [...known.keys()];
}
