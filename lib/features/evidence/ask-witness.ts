import { readHead, type Head } from "../../adapters/store/entries";
import { lastCosigned, requestCosignature, type WitnessLink } from "../../adapters/witness/client";
import type { Gateway } from "../../engine/gateway";
import { checkConsistency } from "../../formats/tlog/proof";
import { isRefusal } from "../../kernel/refusal";
import { peekCheckpoint, type Checkpoint } from "../../kernel/tlog/checkpoint";
import type { Cosignature } from "../../kernel/tlog/cosignature";
import { CLOCK_LEEWAY_MS } from "../../kernel/tlog/punctuality";
import type { WitnessStatus } from "./cosigned";
import { storedProver } from "./tiles";

const MAX_ATTEMPTS = 3;
/** Less than a verifier allows, so that a cosignature accepted here never makes the log invalid. */
const MAX_SKEW_MS = CLOCK_LEEWAY_MS - 5000;

async function proofFrom(gateway: Gateway, oldSize: number, tree: Checkpoint) {
  if (oldSize === 0 || oldSize === tree.size) return [];
  const prover = storedProver(gateway, tree.size);
  const [proof, root] = await Promise.all([prover.consistency(oldSize), prover.rootAt(oldSize)]);
  // A witness's refusal is taken for a fork, so a proof from damaged rows must not reach it.
  if (checkConsistency(gateway.crypto, { size: oldSize, root }, tree, proof)) return proof;
  throw new Error("The stored log does not match its signed checkpoint. It has been edited or damaged");
}

async function halt(gateway: Gateway, link: WitnessLink, origin: string): Promise<string> {
  const last = await lastCosigned(link, origin);
  const readable =
    !isRefusal(last) && last.length <= 8000 && !isRefusal(peekCheckpoint(gateway.crypto, last));
  const halted = await gateway.submit({
    command: { kind: "log.diverge", witness: link.vkey, checkpoint: readable ? last : undefined },
  });
  if (!isRefusal(halted))
    gateway.log.error(
      { witness: link.vkey },
      "A witness has seen entries that this log lacks. Nothing will be authorized",
    );
  return "The witness has seen entries that this log lacks.";
}

/** Resolves to a witness's cosignature on `head`, or to why there is none. */
export async function askWitness(
  gateway: Gateway,
  link: WitnessLink,
  status: WitnessStatus,
  head: Head,
): Promise<Cosignature | string | undefined> {
  const tree = peekCheckpoint(gateway.crypto, head.checkpoint) as Checkpoint;
  let oldSize = status.size <= head.size ? status.size : 0;
  for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
    const proof = await proofFrom(gateway, oldSize, tree);
    const reply = await requestCosignature(link, { oldSize, proof, checkpoint: head.checkpoint });
    if (reply.kind === "failed") return reply.message;
    if (reply.kind === "forked") return halt(gateway, link, tree.origin);
    if (reply.kind === "cosigned") {
      const skewMs = Math.abs(reply.cosignature.timeSeconds * 1000 - gateway.now());
      return skewMs <= MAX_SKEW_MS
        ? reply.cosignature
        : `The witness's clock is ${Math.round(skewMs / 1000)} s from the realm's.`;
    }
    if (reply.size > head.size) {
      // Another replica may simply have been quicker, which is no fault.
      return reply.size > (await readHead(gateway.store.db, gateway.id)).size
        ? halt(gateway, link, tree.origin)
        : undefined;
    }
    oldSize = reply.size;
  }
  return undefined;
}
