import { z } from "zod";
import { defineChange, missing } from "../change";
import { hasRole } from "../lookup";
import { refuse } from "../refusal";
import type { RealmState } from "../state";
import { settingsSchema, type Settings } from "./settings";

/** A passkey works only at the host for which it was made. */
export function adminsAbleToSign(
  { people, settings: current }: RealmState,
  { host, browserKeys }: Settings,
): number {
  const counts = { passkey: host === current.host, browser: browserKeys };
  return [...people.values()].filter(
    (person) => hasRole(person, "admin") && [...person.keys.values()].some(({ kind }) => counts[kind]),
  ).length;
}

export const setSettings = defineChange({
  schema: z.strictObject({ kind: z.literal("settings.set"), settings: settingsSchema }),
  type: "settings.set",
  targets: () => ["settings"],
  check(state, { settings }) {
    for (const field of ["approverGroup", "payeeGroup"] as const) {
      const group = settings[field];
      if (group !== undefined && !state.groups.has(group))
        return missing(`group ${group}`, `settings.${field}`);
    }
    if (adminsAbleToSign(state, settings) >= Math.min(2, adminsAbleToSign(state, state.settings)))
      return undefined;
    const message = "This would leave fewer than two admins with a key that still counts";
    return refuse(
      "invalid",
      "too_few_admins",
      message,
      settings.browserKeys ? "settings.host" : "settings.browserKeys",
    );
  },
  apply: (state, { settings }) => void (state.settings = settings),
});
