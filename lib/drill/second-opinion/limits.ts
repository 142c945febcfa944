import type { Limit, Terms } from "../../kernel/grants/terms";
import { parseMoney, type Money } from "../../kernel/money/money";

// Limits counted afresh, as plain sums over what was spent. The kernel only reads the amounts.

export interface Spend {
  operation: string;
  payee: string | undefined;
  currency: string | undefined;
  minor: bigint;
  time: number;
  isUnattended: boolean;
}

interface Window {
  /** In the order in which they were spent. */
  spends: Set<Spend>;
  total: bigint;
}

const minorOf = (amount: string) => (parseMoney(amount) as Money).minor;

function drop(window: Window, spend: Spend): void {
  if (window.spends.delete(spend)) window.total -= spend.minor;
}

export function limitCounter() {
  const grants = new Map<string, { terms: Terms; windows: Map<string, Window> }>();
  const countedIn = new WeakMap<Spend, Window[]>();

  function exceeds(windows: Map<string, Window>, tier: string, limits: Limit[], spend: Spend): boolean {
    const limit = limits.find(({ currency }) => currency === spend.currency);
    if (!limit) return true;
    let isOver = limit.each !== undefined && spend.minor > minorOf(limit.each);
    for (const [position, { seconds = Infinity, count = Infinity, total, per }] of limit.windows.entries()) {
      if (per !== undefined && (per !== "payee" || spend.payee === undefined)) continue;
      const key = [tier, spend.operation, spend.currency, position, per && spend.payee].join(" ");
      const window = windows.get(key) ?? { spends: new Set(), total: 0n };
      windows.set(key, window);
      for (const earlier of window.spends) {
        if (spend.time - earlier.time < seconds * 1000) break;
        drop(window, earlier);
      }
      window.spends.add(spend);
      window.total += spend.minor;
      countedIn.get(spend)!.push(window);
      isOver ||= window.spends.size > count || (total !== undefined && window.total > minorOf(total));
    }
    return isOver;
  }

  return {
    /** New terms start from nothing, since their windows need not be those that were counted. */
    setTerms: (grant: string, terms: Terms) => void grants.set(grant, { terms, windows: new Map() }),
    forgetAll: () => grants.forEach(({ windows }) => windows.clear()),
    giveBack: (spend: Spend) => countedIn.get(spend)?.forEach((window) => drop(window, spend)),
    /** Counts a spend under each of the grants. Returns what it broke, if anything. */
    count(chain: string[], spend: Spend): string | undefined {
      countedIn.set(spend, []);
      const faults = chain.map((id) => {
        const { terms, windows } = grants.get(id)!;
        const permission = terms.permissions.find(({ operation }) => operation === spend.operation);
        if (!permission) return `is an operation that the grant “${terms.label}” does not allow`;
        if (exceeds(windows, "hard", permission.limits, spend))
          return `exceeded a limit of the grant “${terms.label}”`;
        return spend.isUnattended && exceeds(windows, "unattended", permission.unattended, spend)
          ? `went beyond what the grant “${terms.label}” allows unattended, and nobody independent approved it`
          : undefined;
      });
      return faults.find(Boolean);
    },
  };
}
