"use server";

import { signedIn } from "@/lib/doors/auth/signed-in";
import { draftLibrary, handleEffect, tryPlan, voteOnPlan } from "@/lib/features/plans";

export async function castPlanVote(vote: unknown) {
  const { gateway, caller } = await signedIn();
  return voteOnPlan(gateway, caller, vote);
}

export async function checkSource(trial: unknown) {
  const { gateway, caller } = await signedIn();
  return tryPlan(gateway, caller, trial);
}

export async function draftLibraryChange(library: unknown) {
  const { gateway, caller } = await signedIn();
  return draftLibrary(gateway, caller, library);
}

export async function markDealtWith(handling: unknown) {
  const { gateway, caller } = await signedIn();
  return handleEffect(gateway, caller, handling);
}
