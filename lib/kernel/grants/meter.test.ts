import fc from "fast-check";
import { expect, test } from "vitest";
import { emptyMeter, release, reserve, spend, usageOf } from "./meter";

const step = fc.record({
  verb: fc.constantFrom("reserve", "reserve", "spend", "spend", "release"),
  which: fc.nat(),
  minor: fc.bigInt(1n, 50n),
  waitMs: fc.constantFrom(0, 0, 1, 999, 1000, 2000),
});

test("a meter agrees with a plain list of its charges, at every window's edge", () => {
  fc.assert(
    fc.property(fc.array(step, { maxLength: 120, size: "max" }), (steps) => {
      const meter = emptyMeter();
      let charges = [];
      let now = 0;
      for (const { verb, which, minor, waitMs } of steps) {
        now += waitMs;
        const charge = charges[which % charges.length];
        if (verb === "reserve") {
          reserve(meter, minor);
          charges.push({ minor });
        } else if (charge && verb === "release") {
          release(meter, charge.minor, charge.spentAt);
          charges = charges.filter((other) => other !== charge);
        } else if (charge && charge.spentAt === undefined) {
          spend(meter, charge.minor, now, 3);
          charge.spentAt = now;
        }
        for (const seconds of [1, 3, undefined]) {
          const counted = charges.filter(
            ({ spentAt }) => spentAt === undefined || !seconds || now < spentAt + seconds * 1000,
          );
          expect(usageOf(meter, now, seconds)).toEqual({
            count: counted.length,
            minor: counted.reduce((sum, one) => sum + one.minor, 0n),
          });
        }
      }
    }),
    { seed: 2, numRuns: 100 },
  );
});

test("a window that a renewal lengthens counts all that was spent in it, and little more", () => {
  const meter = emptyMeter();
  const [stepMs, endMs] = [600_000, 400 * 86_400_000];
  let most = 0;
  for (let now = stepMs; now <= endMs; now += stepMs) {
    reserve(meter, 1n);
    spend(meter, 1n, now, 3600);
    most = Math.max(most, meter.marks.length);
  }
  expect(most).toBeLessThanOrEqual(400);
  for (let days = 1; days <= 366; days++) {
    const { count } = usageOf(meter, endMs, days * 86_400);
    expect(count).toBeGreaterThanOrEqual(days * 144);
    expect(count).toBeLessThanOrEqual(days * 144 * 1.25);
  }
});
