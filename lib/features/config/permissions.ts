import type { Operation } from "../../kernel/catalogue/operation";
import type { Limit, Permission } from "../../kernel/grants/terms";
import { amountSchema } from "../../kernel/money/money";
import { isFields, type Fields } from "./section";

function fillLimit(limit: unknown): unknown {
  if (!isFields(limit)) return limit;
  const windows = Array.isArray(limit.windows) ? (limit.windows as (Fields | null)[]) : [];
  const amount = [limit.each, ...windows.map((window) => window?.total)].find(
    (one) => typeof one === "string",
  );
  return { currency: amountSchema.safeParse(amount).data?.slice(-3), windows: [], ...limit };
}

/** A limit's currency is that of its amounts, and nothing is unattended unless the file says so. */
export function fillPermission(given: Fields, operation: string): Fields {
  const fill = (limits: unknown) => (Array.isArray(limits) ? limits.map(fillLimit) : limits);
  return { ...given, operation, limits: fill(given.limits), unattended: fill(given.unattended ?? []) };
}

const writeLimit = ({ currency, windows, ...rest }: Limit) => ({
  currency: rest.each || windows.some(({ total }) => total) ? undefined : currency,
  ...rest,
  windows: windows.length > 0 ? windows : undefined,
});

export const writePermission = (permission: Permission) => ({
  ...permission,
  operation: undefined,
  limits: permission.limits.map(writeLimit),
  unattended: permission.unattended.length > 0 ? permission.unattended.map(writeLimit) : undefined,
});

/** A list that is left out allows nothing, which in a file can only be a slip. */
export function missingList({ params }: Operation, permission: Permission): string | undefined {
  for (const [name, { type, optional }] of Object.entries(params)) {
    if (optional) continue;
    if (type === "account" && !permission.accounts) return "accounts";
    if (type === "payee" && !permission.payees && !permission.payeeGroups) return "payees";
    if (type === "payee" && !permission.countries) return "countries";
    if (type === "choice" && !permission.choices?.[name]) return `choices.${name}`;
  }
  return undefined;
}
