import type { Allowed } from "@/lib/kernel/grants/terms";
import { refuse, type Refusal } from "@/lib/kernel/refusal";
import type { PermissionDraft } from "./draft";
import type { Offer } from "./offer";

const isEmpty = (allowed: Allowed) => !allowed?.length;

/** An empty list is valid and allows nothing, but in a form it is always something forgotten. */
export function checkReachable(permissions: PermissionDraft[], offers: Offer[]): Refusal | undefined {
  const empty = (field: string, what: string) =>
    refuse("invalid", "invalid_terms", `Choose at least one ${what}, or nothing is allowed`, field);
  if (permissions.length === 0) return empty("terms.permissions", "operation");
  for (const [place, permission] of permissions.entries()) {
    const { operation } = offers.find((offer) => offer.operation.name === permission.operation)!;
    const at = `terms.permissions.${place}`;
    if (permission.limits.length === 0) return empty(`${at}.limits`, "hard limit");
    if (operation.isRead) continue;
    if (operation.hasAccount && isEmpty(permission.accounts)) return empty(`${at}.accounts`, "account");
    if (operation.hasPayee && isEmpty(permission.countries)) return empty(`${at}.countries`, "country");
    if (operation.hasPayee && isEmpty(permission.payees) && isEmpty(permission.payeeGroups))
      return empty(`${at}.payees`, "payee or group");
    const choice = operation.choices.find(({ name }) => isEmpty(permission.choices?.[name]));
    if (choice) return empty(`${at}.choices.${choice.name}`, "value");
  }
  return undefined;
}
