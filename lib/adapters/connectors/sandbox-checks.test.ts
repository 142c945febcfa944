import { expect, test } from "vitest";
import { sampleAccount, setPayees } from "../../demo/set-up";
import { openRig } from "../../testing/rig";
import { compareNames, setHolders } from "./sandbox-checks";

test.each([
  ["müller-bau gmbh", "MULLER BAU G.m.b.H.", "match"],
  ["Example, Ada", "Ada Example", "match"],
  ["Acme Example", "Acme Example GmbH", "close_match"],
  ["Acme Exampel GmbH", "Acme Example GmbH", "close_match"],
  ["Acme Example GmbH", "Acme Example Nord GmbH", "close_match"],
  ["Acme GmbH", "Acme Example GmbH", "no_match"],
  ["ABC GmbH", "ABD GmbH", "no_match"],
  ["GmbH", "Acme GmbH", "no_match"],
  ["Acme Example GmbH", "Globex Example GmbH", "no_match"],
])("%s against %s is %s", (given, holder, result) => expect(compareNames(given, holder)).toBe(result));

test("the sandbox bank checks names, and a listed account holder is held whatever the policy says", async () => {
  const { gateway, cast, agent } = await openRig();
  const bot = await agent();
  await setPayees(cast, [{ id: "front", name: "Front Example", account: sampleAccount(8) }]);
  await setHolders(gateway.store, gateway.id, [
    { name: "Embargoed Example Trading LLC", account: sampleAccount(8) },
  ]);
  const { id, reasons } = await bot.pay("1.00 EUR", { payee: "front" });
  expect(reasons.map(({ code }) => code)).toEqual(["screening_hit"]);
  expect(gateway.peek().intents.get(id).proposal.facts.payee).toMatchObject({
    nameCheck: "no_match",
    screening: "hit",
  });
  expect((await bot.pay("1.00 EUR")).status).toBe("executed");
});
