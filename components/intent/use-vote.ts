import { useSign } from "@/components/signing/signer";
import { voteDigest, type VoteDecision } from "@/lib/kernel/approvals/ballot";
import { attach } from "@/lib/kernel/crypto/attachment";
import { isRefusal } from "@/lib/kernel/refusal";
import type { Digest } from "./shown";

/** Signs a decision over a ballot that this browser builds. The code for that is loaded only then. */
export function useSignVote(kind: "vote" | "batch" | "plan") {
  const sign = useSign();
  return async (
    decision: VoteDecision,
    ballotWith: (digest: Digest) => object,
    replaces: number,
    reason: string | undefined,
  ) => {
    const { portablePrimitives: primitives } = await import("@/lib/verify/portable-primitives");
    const note = reason === undefined ? undefined : { salt: crypto.randomUUID(), text: reason };
    const noteDigest = note && attach(primitives, note.salt, note.text).digest;
    const subject = voteDigest(primitives, ballotWith(primitives.digest), noteDigest);
    const signature = await sign({ kind: `${kind}.${decision}`, subject, replaces });
    return isRefusal(signature) ? signature : { decision, note, signature };
  };
}
