import type { RealmCalendar } from "@/lib/kernel/calendar/realm-calendar";
import type { Settings } from "@/lib/kernel/settings/settings";
import { DAYS, SYSTEMS } from "../connectors/wording";

export const LABELS: Record<string, string> = {
  host: "Console host",
  browserKeys: "Browser keys allowed",
  homeCountries: "Home countries",
  approverGroup: "Default approver group",
  payeeGroup: "Group that may change payees",
  approvalSeconds: "Time to approve",
  maxHeldPerAgent: "Held intents per agent",
  maxSubAgentsPerAgent: "Sub-agents per agent",
};

function wording(value: unknown): string {
  if (typeof value === "boolean") return value ? "Yes" : "No";
  if (Array.isArray(value)) return value.map(wording).join(", ");
  return typeof value === "object" ? JSON.stringify(value) : String(value ?? "");
}

/** Every setting by its label. One without a label appears under its own name, so that none is signed unseen. */
export function settingsFacts(settings: Settings): Record<string, string> {
  const shown: Record<string, unknown> = {
    ...settings,
    approvalSeconds: `${+(settings.approvalSeconds / 3600).toFixed(4)} hours`,
  };
  return Object.fromEntries(
    Object.keys({ ...LABELS, ...shown }).map((name) => [LABELS[name] ?? name, wording(shown[name])]),
  );
}

export const calendarFacts = ({ timeZone, weekend, system, holidays }: RealmCalendar) => ({
  "Time zone": timeZone,
  "Closed every": weekend.map((day) => DAYS[day]).join(", "),
  "Closing days of": system ? SYSTEMS[system] : "",
  "Other closing days": holidays.join(", "),
});
