import type { Allowed, Limit, Permission, Terms } from "../../kernel/grants/terms";
import { formatMoney, money } from "../../kernel/money/money";

/** An action that was really taken under a grant. */
export interface Use {
  time: number;
  operation: string;
  currency: string | undefined;
  minor: bigint;
  unattended: boolean;
  accounts: string[];
  payee: { id: string; groups: string[]; country: string } | undefined;
}

/** Fewer than this say too little about what an agent needs. */
export const MIN_USES = 10;
const MAX_LISTED = 1000;

/** A quarter more than was needed, rounded up to two significant digits, and never more than `now`. */
function withHeadroom(needed: bigint, now: bigint | undefined): bigint {
  const padded = (needed * 5n + 3n) / 4n;
  const step = 10n ** BigInt(Math.max(0, String(padded).length - 2));
  const rounded = ((padded + step - 1n) / step) * step;
  return now !== undefined && now < rounded ? now : rounded;
}

/** The most that any window of this length held. `uses` are in order of time. */
function peak(uses: Use[], seconds: number, weigh: (use: Use) => bigint): bigint {
  let [inside, most, oldest] = [0n, 0n, 0];
  for (const use of uses) {
    inside += weigh(use);
    while (uses[oldest]!.time <= use.time - seconds * 1000) inside -= weigh(uses[oldest++]!);
    if (inside > most) most = inside;
  }
  return most;
}

function tighterLimit(limit: Limit, uses: Use[]): Limit {
  const { currency } = limit;
  const amount = (needed: bigint, now: string | undefined) =>
    currency &&
    formatMoney({ currency, minor: withHeadroom(needed, now === undefined ? undefined : money(now).minor) });
  const largest = uses.reduce((most, { minor }) => (minor > most ? minor : most), 0n);
  const windows = limit.windows.map((window) => {
    const { seconds, count, total } = window;
    // The past says nothing about how much of a lifetime's allowance is still needed.
    if (seconds === undefined || window.per) return window;
    return {
      seconds,
      count:
        count &&
        Number(
          withHeadroom(
            peak(uses, seconds, () => 1n),
            BigInt(count),
          ),
        ),
      total: amount(
        peak(uses, seconds, ({ minor }) => minor),
        total,
      ),
    };
  });
  return { currency, each: amount(largest, limit.each), windows };
}

function tighterLimits(limits: Limit[], uses: Use[]): Limit[] {
  return limits.flatMap((limit) => {
    const own = uses.filter(({ currency }) => currency === limit.currency);
    return own.length > 0 ? [tighterLimit(limit, own)] : [];
  });
}

function usedOf(allowed: Allowed, values: (string | undefined)[]): Allowed {
  const used = new Set(values.filter((value) => value !== undefined));
  if (allowed !== "any") return allowed?.filter((value) => used.has(value));
  return used.size > MAX_LISTED ? "any" : [...used].sort();
}

export function tighterPermission(permission: Permission, uses: Use[]): Permission {
  const payees = uses.flatMap(({ payee }) => payee ?? []);
  const groups = new Set(payees.flatMap((payee) => payee.groups));
  return {
    ...permission,
    accounts: usedOf(
      permission.accounts,
      uses.flatMap(({ accounts }) => accounts),
    ),
    payees: usedOf(
      permission.payees,
      payees.map(({ id }) => id),
    ),
    payeeGroups: permission.payeeGroups?.filter((group) => groups.has(group)),
    countries: usedOf(
      permission.countries,
      payees.map(({ country }) => country),
    ),
    limits: tighterLimits(permission.limits, uses),
    unattended: tighterLimits(
      permission.unattended,
      uses.filter(({ unattended }) => unattended),
    ),
  };
}

/**
 * Terms that are nowhere wider than `terms`, and that would still have allowed each of `uses`. The operations
 * in `kept` stay as they are.
 */
export function suggestTerms(terms: Terms, uses: Use[], kept = new Set<string>()): Terms | undefined {
  const inOrder = uses.toSorted((left, right) => left.time - right.time);
  const permissions = terms.permissions.flatMap((permission) => {
    if (kept.has(permission.operation)) return [permission];
    const own = inOrder.filter(({ operation }) => operation === permission.operation);
    return own.length > 0 ? [tighterPermission(permission, own)] : [];
  });
  return uses.length >= MIN_USES && permissions.length > 0 ? { ...terms, permissions } : undefined;
}
