import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { inTurn } from "./outside";

test("a connector gets at most 32 calls at once, and the next waits for one to end", async () => {
  const connector = {};
  const enders = [];
  for (let call = 0; call < 34; call++) void inTurn(connector, () => new Promise((end) => enders.push(end)));
  await setImmediate();
  expect(enders).toHaveLength(32);
  expect(await inTurn({}, async () => "another connector")).toBe("another connector");
  enders[0]();
  await setImmediate();
  expect(enders).toHaveLength(33);
});
