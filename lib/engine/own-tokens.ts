import { availableParallelism } from "node:os";
import { signatureThread } from "../adapters/keys/signature-thread";
import type { Primitives } from "../kernel/crypto/primitives";
import { deferSignatures, firstBadIn, type BatchChecker } from "../verify/signatures";

/** Fewer than these are checked sooner than another thread wakes. */
const BATCH_TOKENS = 16;

let thread: BatchChecker | undefined;

/** One commit's checks of the tokens that it signed itself. */
export interface TokenChecks {
  crypto: Primitives;
  /** Rejects unless every signature that `crypto` took as good is good. It must resolve before the commit. */
  confirm(): Promise<void>;
}

/**
 * Lets a second core verify tokens while the next intents are decided. Only a broken key or thread can fail such
 * a check. That fails the whole commit, so from then on each token is checked where it is spent.
 */
export function ownTokenChecks(crypto: Primitives): () => TokenChecks {
  let mayDefer = availableParallelism() > 1;
  const check: BatchChecker = async (batch) =>
    batch.keys.length < BATCH_TOKENS ? firstBadIn(crypto, batch) : (thread ??= signatureThread())(batch);

  return () => {
    const deferred = deferSignatures(crypto, check, () => 0, BATCH_TOKENS);
    return {
      crypto: mayDefer ? deferred.crypto : crypto,
      async confirm() {
        try {
          if (await deferred.finish()) throw new Error("The token key made a signature that does not verify");
        } catch (error) {
          mayDefer = false;
          throw error;
        }
      },
    };
  };
}
