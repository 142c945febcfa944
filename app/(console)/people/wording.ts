import { displayMoney } from "@/lib/kernel/money/display";
import type { Group } from "@/lib/kernel/state";

export const KEY_KINDS = { passkey: "Passkey", browser: "Browser key" };

export const roleNames = (roles: readonly string[]) =>
  roles
    .map((role) => role[0]!.toUpperCase() + role.slice(1))
    .sort()
    .join(", ");

export const groupNames = (groups: Group[], ids: readonly string[]) =>
  ids
    .map((id) => groups.find((group) => group.id === id)?.name ?? id)
    .sort()
    .join(", ");

export function limitsText({ signingLimits }: Pick<Group, "signingLimits">): string {
  return signingLimits === "any" ? "No limit" : signingLimits.map(displayMoney).join("; ") || "No amounts";
}
