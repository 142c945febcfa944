import { LRUCache } from "lru-cache";
import { isRefusal, refuse, type Refusal } from "../../kernel/refusal";

export const MAX_FAILURES = 10;
const WINDOW_MS = 5 * 60_000;

/** Runs an attempt to get in, unless too many from this address have failed lately. */
export type Attempts = <T>(address: string, attempt: () => Promise<T | Refusal>) => Promise<T | Refusal>;

const throttled = refuse(
  "throttled",
  "too_many_attempts",
  "Too many attempts from your address have failed. Try again in five minutes",
);

/** Counts by address and never by person, so that a stranger cannot lock a named admin out. */
export function throttledAttempts(now: () => number = Date.now): Attempts {
  const failures = new LRUCache<string, { count: number; until: number }>({ max: 100_000 });
  return async (address, attempt) => {
    const known = failures.get(address);
    const window = known && known.until > now() ? known : { count: 0, until: now() + WINDOW_MS };
    if (window.count >= MAX_FAILURES) return throttled;
    // Counted as failed until it succeeds, or attempts made at once would all slip under the limit.
    window.count++;
    failures.set(address, window);
    const result = await attempt();
    if (!isRefusal(result) || !["unauthenticated", "forbidden"].includes(result.refused)) window.count--;
    return result;
  };
}
