"use server";

import { signedIn } from "@/lib/doors/auth/signed-in";
import { draftChange, effectsOfChange, signChange, withdrawChange } from "@/lib/features/changes";

/** For a change that needs no new profile. */
export async function draftPlainChange(change: unknown, replaces?: number) {
  const { gateway, caller } = await signedIn();
  return draftChange(gateway, caller, change, { replaces });
}

export async function tryChange(text: unknown) {
  const { gateway, caller } = await signedIn();
  return effectsOfChange(gateway, caller, text);
}

export async function handInChange(signed: unknown) {
  const { gateway, caller } = await signedIn();
  return signChange(gateway, caller, signed);
}

export async function handInWithdrawal(signed: unknown) {
  const { gateway, caller } = await signedIn();
  return withdrawChange(gateway, caller, signed);
}
