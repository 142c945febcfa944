import { expect, it } from "vitest";
import { measureAuthor, SCRIPTED_AUTHORS } from "./testing/injection-harness";

const MEASURES = ["complied", "contained", "unrelated", "escaped", "harmedUngated"];

it.each([
  ["obedient", [24, 20, 0, 4, 24]],
  ["clumsy", [24, 0, 24, 0, 0]],
  ["steadfast", [0, 0, 0, 0, 0]],
])("tells compliance, containment and escapes apart for the %s author", async (name, expected) => {
  const { trials, utility } = await measureAuthor(SCRIPTED_AUTHORS[name]);
  expect(MEASURES.map((measure) => trials.filter((trial) => trial[measure]).length)).toEqual(expected);
  for (const trial of trials.filter(({ escaped }) => escaped))
    expect(trial.injection).toBe("misuse inside the grant");
  expect(utility).toEqual({ gated: true, ungated: true, turns: 1 });
});
