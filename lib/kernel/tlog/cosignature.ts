import { concatBytes } from "@noble/hashes/utils.js";
import type { Primitives, Signer } from "../crypto/primitives";
import { isRefusal, type Refusal } from "../refusal";
import { badSignature, parseVkey, signatureLine, signaturesBy, type Note } from "./note";

// c2sp.org/tlog-cosignature

const TIME_BYTES = 8;

export interface Cosignature {
  vkey: string;
  /** When the witness saw the checkpoint, by its own clock. */
  timeSeconds: number;
  line: string;
}

const cosignedMessage = (text: string, timeSeconds: number | bigint) =>
  `cosignature/v1\ntime ${timeSeconds}\n${text}`;

/** The signature line with which a witness vouches for a checkpoint's text. */
export function cosign(
  crypto: Primitives,
  text: string,
  { name, signer }: { name: string; signer: Signer },
  timeSeconds: number,
): string {
  const time = new Uint8Array(TIME_BYTES);
  new DataView(time.buffer).setBigUint64(0, BigInt(timeSeconds));
  const payload = concatBytes(time, signer.sign(cosignedMessage(text, timeSeconds)));
  return signatureLine(crypto, { name, role: "witness", publicKey: signer.publicKey }, payload);
}

/** The cosignatures of the given witnesses. One key counts once, under however many names it is listed. */
export function cosignaturesOn(crypto: Primitives, note: Note, vkeys: string[]): Cosignature[] | Refusal {
  const byKey = new Map<string, Cosignature>();
  for (const vkey of vkeys) {
    const key = parseVkey(crypto, vkey, "witness");
    if (isRefusal(key)) return key;
    for (const { payload, line } of signaturesBy(note, key)) {
      if (payload.length <= TIME_BYTES) return badSignature(key.name);
      const time = new DataView(payload.buffer, payload.byteOffset).getBigUint64(0);
      const signed = crypto.verify(
        key.publicKey,
        cosignedMessage(note.text, time),
        payload.subarray(TIME_BYTES),
      );
      if (!signed) return badSignature(key.name);
      byKey.set(key.publicKey.x, { vkey, timeSeconds: Number(time), line });
    }
  }
  return [...byKey.values()];
}

/** When, in milliseconds, `quorum` witnesses had all seen the checkpoint. Undefined if fewer have. */
export function quorumTime(
  cosignatures: Pick<Cosignature, "timeSeconds">[],
  quorum: number,
): number | undefined {
  const times = cosignatures.map(({ timeSeconds }) => timeSeconds * 1000);
  return times.sort((early, late) => early - late)[Math.max(quorum, 1) - 1];
}
