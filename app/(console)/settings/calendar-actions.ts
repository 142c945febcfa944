"use server";

import { signedIn } from "@/lib/doors/auth/signed-in";
import { draftChange } from "@/lib/features/changes";
import { zoneNamed } from "@/lib/features/policy";
import { isRefusal } from "@/lib/kernel/refusal";

export async function draftCalendar(typed: { timeZone?: unknown } | undefined, replaces: number) {
  const { gateway, caller } = await signedIn("admin");
  const zone = zoneNamed(typed?.timeZone);
  if (isRefusal(zone)) return zone;
  return draftChange(
    gateway,
    caller,
    { kind: "calendar.set", calendar: { ...typed, ...zone } },
    { replaces },
  );
}
