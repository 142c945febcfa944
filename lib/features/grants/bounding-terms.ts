import { paramOfType, type Operation } from "../../kernel/catalogue/operation";
import { isPerPayee } from "../../kernel/grants/keys";
import type { Allowed, Limit, LimitWindow, Permission, Terms } from "../../kernel/grants/terms";
import { currentOperation } from "../../kernel/lookup";
import { formatMoney, MAX_MINOR, money } from "../../kernel/money/money";
import type { RealmState } from "../../kernel/state";

/** How many values of a key a permission lets an agent use. Undefined if it chooses freely, or more can be added. */
export function keyCount(permission: Permission, operation: Operation, per: string): number | undefined {
  const name = isPerPayee(operation, per) ? paramOfType(operation, "payee") : per;
  const param = operation.params[name ?? ""];
  const sizeOf = (list: Allowed) => (list === "any" ? undefined : (list?.length ?? 0));
  const counts: Record<string, number | undefined> = {
    payee: permission.payeeGroups?.length ? undefined : sizeOf(permission.payees),
    account: sizeOf(permission.accounts),
    choice: sizeOf(permission.choices?.[per]),
  };
  const count = counts[param?.type ?? ""];
  // Leaving the parameter out is one more key.
  return count === undefined ? undefined : count + Number(param!.optional ?? false);
}

/** The one window that a window per key comes to over `keys` of them, if its figures can be written. */
function together({ seconds, count, total }: LimitWindow, keys: number): LimitWindow[] {
  const all = total === undefined ? undefined : { ...money(total), minor: money(total).minor * BigInt(keys) };
  if (all && all.minor > MAX_MINOR) return [];
  return [{ seconds, count: count && count * keys, total: all && formatMoney(all) }];
}

function boundingPermission(permission: Permission, operation: Operation): Permission {
  const hasKeys = ({ windows }: Limit) => windows.some(({ per }) => per);
  if (!permission.limits.some(hasKeys) && !permission.unattended.some(hasKeys)) return permission;
  const bounding = (limit: Limit) => ({
    ...limit,
    windows: limit.windows.flatMap((window) => {
      const keys = window.per ? keyCount(permission, operation, window.per) : undefined;
      return keys === undefined ? window : [window, ...together(window, keys)];
    }),
  });
  return {
    ...permission,
    limits: permission.limits.map(bounding),
    unattended: permission.unattended.map(bounding),
  };
}

/** Terms as far as they bound a loss. A read loses nothing, and is the one thing that may be granted with no bound. */
export function boundingTerms(state: RealmState, terms: Terms): Terms {
  const permissions = terms.permissions.flatMap((permission) => {
    const operation = currentOperation(state, permission.operation)!.definition;
    return operation.class === "read" ? [] : boundingPermission(permission, operation);
  });
  const isSame = terms.permissions.every((permission, place) => permission === permissions[place]);
  return isSame ? terms : { ...terms, permissions };
}
