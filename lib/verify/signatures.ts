import type { Primitives } from "../kernel/crypto/primitives";
import type { PublicKey } from "../kernel/crypto/public-key";
import { invalid, type Finding } from "./report";

const SIGNATURE_BYTES = 64;
const BATCH_SIGNATURES = 256;
/** Reading waits once this many batches are unanswered, which bounds the memory that they hold. */
const MAX_BATCHES = 8;

/** Laid out to cross to another thread cheaply. */
export interface SignatureBatch {
  keys: PublicKey[];
  messages: (string | Uint8Array)[];
  /** One after another. */
  signatures: Uint8Array<ArrayBuffer>;
}

/** Resolves to the position of the first signature that does not hold, or to -1. */
export type BatchChecker = (batch: SignatureBatch) => Promise<number>;

export const signatureAt = ({ signatures }: SignatureBatch, position: number) =>
  signatures.subarray(position * SIGNATURE_BYTES, (position + 1) * SIGNATURE_BYTES);

export const firstBadIn = (crypto: Primitives, batch: SignatureBatch) =>
  batch.keys.findIndex(
    (key, position) => !crypto.verify(key, batch.messages[position]!, signatureAt(batch, position)),
  );

const emptyBatch = () => ({
  indexes: [] as number[],
  batch: {
    keys: [],
    messages: [],
    signatures: new Uint8Array(BATCH_SIGNATURES * SIGNATURE_BYTES),
  } as SignatureBatch,
});

/**
 * Lets entries be decided on one core while their signatures are checked on another. `crypto` takes every
 * signature as good and notes it down. If all then hold, the run is the one that checking each in turn gives.
 */
export function deferSignatures(direct: Primitives, check: BatchChecker, currentIndex: () => number) {
  const sent: Promise<number | undefined>[] = [];
  let open = emptyBatch();
  let forged: number | undefined;

  function send() {
    const { batch, indexes } = open;
    open = emptyBatch();
    const answer = check(batch).then((position) => indexes[position]);
    // A failure surfaces when its turn comes in `drainTo`.
    answer.catch(() => undefined);
    sent.push(answer);
  }

  function verify(key: PublicKey, message: string | Uint8Array, signature: Uint8Array): boolean {
    if (signature.length !== SIGNATURE_BYTES) return false;
    const { batch, indexes } = open;
    batch.signatures.set(signature, indexes.length * SIGNATURE_BYTES);
    batch.keys.push(key);
    batch.messages.push(typeof message === "string" ? message : new Uint8Array(message));
    if (indexes.push(currentIndex()) === BATCH_SIGNATURES) send();
    return true;
  }

  async function drainTo(batches: number): Promise<Finding | undefined> {
    while (sent.length > batches) {
      const index = await sent.shift();
      forged ??= index;
    }
    return forged === undefined
      ? undefined
      : invalid(
          "signatures",
          forged,
          "bad_signature",
          "A signature in this entry does not cover what the entry says",
        );
  }

  return {
    crypto: { ...direct, verify },
    /** Both resolve to the first bad signature that has been found. */
    keepUp: () => drainTo(MAX_BATCHES),
    finish() {
      if (open.indexes.length > 0) send();
      return drainTo(0);
    },
  };
}
