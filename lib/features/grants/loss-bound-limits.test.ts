import fc from "fast-check";
import { expect, test } from "vitest";
import { mostActions, mostSpent } from "./loss-bound-limits";

const yen = (minor) => (minor === undefined ? undefined : `${minor} JPY`);
const limitOf = ({ each, windows }) => ({
  currency: "JPY",
  each: yen(each),
  windows: windows.map((window) => ({ ...window, total: yen(window.total) })),
});
const bound = (limit, seconds) => mostSpent([limitOf(limit)])(seconds * 1000);

/** Tries every amount in every second. An amount takes as few actions as the cap allows. */
function exhaustive({ each, windows }, seconds) {
  const fits = (spent) =>
    windows.every((window) => {
      const inside = spent.slice(-(window.seconds ?? seconds));
      const total = inside.reduce((sum, amount) => sum + amount, 0);
      const count = inside.reduce((sum, amount) => sum + Math.ceil(amount / each), 0);
      return total <= (window.total ?? Infinity) && count <= (window.count ?? Infinity);
    });
  const best = (spent) => {
    if (spent.length === seconds) return 0;
    let most = 0;
    for (let amount = 0; fits([...spent, amount]); amount++)
      most = Math.max(most, amount + best([...spent, amount]));
    return most;
  };
  return BigInt(best([]));
}

const upTo = (max) => fc.integer({ min: 1, max });
const windowOf = (seconds) =>
  fc.oneof(
    fc.record({ seconds, count: upTo(2) }),
    fc.record({ seconds, total: upTo(5) }),
    fc.record({ seconds, count: upTo(2), total: upTo(5) }),
  );
const lifetimeOrNot = fc.array(fc.record({ total: upTo(9) }), { maxLength: 1 });
const check = (windows, assertion) =>
  fc.assert(fc.property(fc.record({ each: upTo(2), windows }), upTo(6), assertion), {
    seed: 7,
    numRuns: 300,
  });
const isExact = (limit, seconds) => void expect(bound(limit, seconds)).toBe(exhaustive(limit, seconds));

test("is exact for one window, with or without a lifetime total", () => {
  check(
    fc.tuple(windowOf(upTo(4)), lifetimeOrNot).map((parts) => parts.flat()),
    isExact,
  );
});

test("is exact for totals over windows that divide each other", () => {
  check(
    fc.tuple(
      ...[1, 2, 4].map((seconds) => fc.record({ seconds: fc.constant(seconds), total: upTo(seconds * 3) })),
    ),
    isExact,
  );
});

test("with any windows, is never beaten, never worse than one window alone, and grows with the period", () => {
  check(
    fc.array(windowOf(fc.option(upTo(5), { nil: undefined })), { minLength: 2, maxLength: 4 }),
    (limit, seconds) => {
      const most = bound(limit, seconds);
      expect(most).toBeGreaterThanOrEqual(exhaustive(limit, seconds));
      expect(most).toBeLessThanOrEqual(bound(limit, seconds + 1));
      for (const window of limit.windows)
        expect(most).toBeLessThanOrEqual(bound({ ...limit, windows: [window] }, seconds));
    },
  );
});

test("1,000 an hour and 10,000 a day come to 11,000 in 25 hours", () => {
  const windows = [
    { seconds: 3600, total: 1000 },
    { seconds: 86_400, total: 10_000 },
  ];
  expect(bound({ windows }, 25 * 3600)).toBe(11_000n);
});

test("a cap alone, or a count alone, bounds no amount", () => {
  expect(bound({ each: 5, windows: [] }, 60)).toBeUndefined();
  expect(bound({ windows: [{ seconds: 60, count: 3 }] }, 60)).toBeUndefined();
  expect(mostActions([{ windows: [{ seconds: 60, count: 3 }] }])(60_001)).toBe(6n);
  expect(mostActions([{ windows: [] }])(1)).toBeUndefined();
});
