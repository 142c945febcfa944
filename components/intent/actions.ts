"use server";

import { signedIn } from "@/lib/doors/auth/signed-in";
import { voteOnBatch } from "@/lib/features/batches";
import { comment, reviewFlag, vote } from "@/lib/features/queue";

export async function handInVote(signed: unknown) {
  const { gateway, caller } = await signedIn("approver");
  return vote(gateway, caller, signed);
}

export async function handInBatchVote(signed: unknown) {
  const { gateway, caller } = await signedIn("approver");
  return voteOnBatch(gateway, caller, signed);
}

export async function addComment(input: unknown) {
  const { gateway, caller } = await signedIn("approver", "admin");
  return comment(gateway, caller, input);
}

export async function addFlagReview(input: unknown) {
  const { gateway, caller } = await signedIn("admin", "approver", "auditor");
  return reviewFlag(gateway, caller, input);
}
