import { counted, formatTime } from "@/components/ui/time-format";
import type { NameMap, TermNames } from "@/lib/features/grants";
import { limitText } from "@/lib/features/grants/browser";
import type { Allowed, Permission, Terms } from "@/lib/kernel/grants/terms";

export { windowLine, windowText } from "@/lib/features/grants/browser";

export type Facts = Record<string, string>;

/** Two payees can share a name, so the id stands beside it. */
const allowedText = (allowed: Allowed, names?: NameMap) =>
  allowed === "any"
    ? "Any"
    : (allowed ?? []).map((id) => (names?.has(id) ? `${names.get(id)} (${id})` : id)).join(", ");

/** An empty text means that nothing is allowed, or that the detail does not apply. */
export function permissionFacts(permission: Permission | undefined, names?: TermNames): Facts {
  if (!permission) return {};
  const choices = Object.entries(permission.choices ?? {}).map(([name, values]) => [
    `Choice of ${name}`,
    allowedText(values),
  ]);
  return {
    Accounts: allowedText(permission.accounts, names?.accounts),
    Payees: allowedText(permission.payees, names?.payees),
    "Payee groups": allowedText(permission.payeeGroups),
    Countries: allowedText(permission.countries),
    ...Object.fromEntries(choices),
    Record: permission.requireRecord
      ? "Required: an action that names no bill or other record is denied"
      : "",
    "Hard limits": permission.limits.map(limitText).join("\n") || "Everything is denied",
    "Unattended limits":
      permission.unattended.map(limitText).join("\n") ||
      (names?.planReads.has(permission.operation) ? "" : "Everything waits for a person"),
  };
}

export const validityFacts = ({ notBefore, expires, depth, plansOnly, task }: Terms): Facts => ({
  Kind: task ? "A task, which the realm file leaves alone" : "",
  "Valid from": formatTime(notBefore),
  Expires: formatTime(expires),
  Delegation: depth === 0 ? "Not allowed" : `Up to ${counted(depth, "more link")}`,
  Use: plansOnly ? "Through plans only" : "Directly or through plans",
});

/** The dimensions in which a child differs from its parent. Depth always does, and is left out. */
export function narrowedIn(child: Terms, parent: Terms): string[] {
  const dimensions = new Set<string>();
  if (child.permissions.length < parent.permissions.length) dimensions.add("operations");
  for (const permission of child.permissions) {
    const theirs = permissionFacts(
      parent.permissions.find(({ operation }) => operation === permission.operation),
    );
    for (const [label, text] of Object.entries(permissionFacts(permission))) {
      if (text !== theirs[label]) dimensions.add(label.toLowerCase());
    }
  }
  if (child.expires < parent.expires) dimensions.add("expiry");
  if (child.plansOnly && !parent.plansOnly) dimensions.add("to plans only");
  return [...dimensions];
}

export const signersText = (issuers: string[], people: NameMap) =>
  new Intl.ListFormat("en").format(issuers.map((id) => people.get(id) ?? id));
