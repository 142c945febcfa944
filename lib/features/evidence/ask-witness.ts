import { readHead, type Head } from "../../adapters/store/entries";
import { lastCosigned, requestCosignature, type WitnessLink } from "../../adapters/witness/client";
import type { Gateway } from "../../engine/gateway";
import { checkConsistency } from "../../formats/tlog/proof";
import { isRefusal } from "../../kernel/refusal";
import { peekCheckpoint, type Checkpoint } from "../../kernel/tlog/checkpoint";
import type { Cosignature } from "../../kernel/tlog/cosignature";
import { readCosigned } from "./cosigned";
import { storedProver } from "./tiles";

const MAX_ATTEMPTS = 3;

export type Answer =
  | { kind: "cosigned"; cosignature: Cosignature }
  /** It was sent no proof, since it remembers fewer entries than were asked of it. */
  | { kind: "behind"; size: number }
  /** Another replica was quicker, which is no fault. */
  | { kind: "overtaken" }
  | { kind: "failed"; message: string; retryAfterMs?: number | undefined };

async function proofFrom(gateway: Gateway, oldSize: number, tree: Checkpoint) {
  if (oldSize === 0 || oldSize === tree.size) return [];
  const prover = storedProver(gateway, tree.size);
  const [proof, root] = await Promise.all([prover.consistency(oldSize), prover.rootAt(oldSize)]);
  // A witness's refusal is taken for a fork, so a proof from damaged rows must not reach it.
  if (checkConsistency(gateway.crypto, { size: oldSize, root }, tree, proof)) return proof;
  throw new Error("The stored log does not match its signed checkpoint. It has been edited or damaged");
}

async function halt(gateway: Gateway, link: WitnessLink, origin: string): Promise<Answer> {
  // A successor log must cite a cosigned checkpoint. A witness need not hand out its last, so ours stands in.
  const checkpoint = [await lastCosigned(link, origin), (await readCosigned(gateway)).checkpoint].find(
    (note): note is string =>
      !isRefusal(note) && note.length <= 8000 && !isRefusal(peekCheckpoint(gateway.crypto, note)),
  );
  const halted = await gateway.submit({ command: { kind: "log.diverge", witness: link.vkey, checkpoint } });
  if (!isRefusal(halted))
    gateway.log.error(
      { witness: link.vkey },
      "A witness has seen entries that this log lacks. Nothing will be authorized",
    );
  else if (halted.refused === "unavailable") throw new Error(halted.message);
  return { kind: "failed", message: "The witness has seen entries that this log lacks." };
}

/**
 * Asks a witness to cosign `head`, starting from the size that it is thought to be at. One that remembers
 * fewer than `atLeast` entries is left as it is: once it had cosigned, nothing would show that it forgot.
 */
export async function askWitness(
  gateway: Gateway,
  link: WitnessLink,
  head: Head,
  { thoughtAt, atLeast }: { thoughtAt: number; atLeast: number },
): Promise<Answer> {
  const tree = peekCheckpoint(gateway.crypto, head.checkpoint) as Checkpoint;
  let oldSize = Math.min(Math.max(thoughtAt, atLeast), head.size);
  for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
    const proof = await proofFrom(gateway, oldSize, tree);
    const reply = await requestCosignature(link, { oldSize, proof, checkpoint: head.checkpoint });
    if (reply.kind === "failed") return reply;
    if (reply.kind === "forked") return halt(gateway, link, tree.origin);
    if (reply.kind === "cosigned") return reply;
    if (reply.size < atLeast) return { kind: "behind", size: reply.size };
    if (reply.size > head.size) {
      const stored = await readHead(gateway.store.db, gateway.id);
      return reply.size > stored.size ? halt(gateway, link, tree.origin) : { kind: "overtaken" };
    }
    oldSize = reply.size;
  }
  return { kind: "overtaken" };
}
