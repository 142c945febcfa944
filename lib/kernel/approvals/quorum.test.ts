import fc from "fast-check";
import { expect, test } from "vitest";
import { countVotes } from "./quorum";

/** Tries every way of giving each seat a person of its own. */
const canFill = ([seat, ...seats], voters) =>
  !seat ||
  voters.some(
    ({ person, groups }) =>
      seat.some((group) => groups.includes(group)) &&
      canFill(
        seats,
        voters.filter((other) => other.person !== person),
      ),
  );

test("a round is met exactly when different people can fill its seats, whatever their order or repeats", () => {
  const groups = fc.subarray(["a", "b", "c"], { minLength: 1 });
  const people = fc.array(groups, { minLength: 5, maxLength: 5 });
  const order = fc.array(fc.nat(4), { maxLength: 8 });
  const property = fc.property(
    fc.array(groups, { minLength: 1, maxLength: 4 }),
    people,
    order,
    (seats, memberships, cast) => {
      const voters = cast.map((person) => ({ person: String(person), groups: memberships[person] }));
      expect(countVotes([seats], voters).met).toBe(canFill(seats, voters));
    },
  );
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
