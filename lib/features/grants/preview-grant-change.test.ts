import { expect, test } from "vitest";
import { defineOperation } from "../../formats/standard-operations";
import { orThrow } from "../../kernel/refusal";
import { limit, openRig } from "../../testing/rig";
import { readOutlook } from "./exposure";
import { previewGrantChange } from "./preview-grant-change";

test("the bound that is shown before signing is the bound afterwards", async () => {
  const rig = await openRig();
  const { gateway, cast } = rig;
  const daily = (total, more) => rig.terms({ unattended: limit(100, { seconds: 86_400, total }) }, more);
  const top = await rig.agent("top", daily(1000));
  const child = await rig.agent("child", daily(300, { depth: 0 }), top.grant);
  await child.pay("500.00 EUR");

  async function made(change) {
    const before = orThrow(await readOutlook(gateway, cast.caller("finn")));
    const preview = orThrow(await previewGrantChange(gateway, cast.caller("ada"), change));
    expect(orThrow(await readOutlook(gateway, cast.caller("finn")))).toEqual(before);
    orThrow(await cast.change(change));
    expect(preview.realm).toEqual({
      before,
      after: orThrow(await readOutlook(gateway, cast.caller("finn"))),
    });
    return {
      realm: preview.realm.after.day.amounts,
      agent: preview.agent.after.day.amounts,
      derived: preview.derived.map(({ holder }) => holder).join() || undefined,
    };
  }

  const sibling = { kind: "grant.issue", agent: "child", parent: top.grant, terms: daily(900, { depth: 0 }) };
  expect(await made(sibling)).toEqual({ realm: ["1000.00 EUR"], agent: ["1000.00 EUR"] });
  expect(await made({ kind: "grant.issue", agent: "child", terms: daily(50) })).toEqual({
    realm: ["1050.00 EUR"],
    agent: ["1050.00 EUR"],
  });
  expect(await made({ kind: "grant.renew", grant: top.grant, terms: daily(200) })).toEqual({
    realm: ["250.00 EUR"],
    agent: ["200.00 EUR"],
  });
  expect(await made({ kind: "grant.revoke", grant: top.grant })).toMatchObject({
    realm: ["50.00 EUR"],
    agent: [],
    derived: "child,child",
  });
});

test("nothing that can lose money can be a read, which the bound leaves out", async () => {
  const { cast } = await openRig();
  const define = (more) =>
    cast.change({
      kind: "operation.define",
      operation: defineOperation({
        name: "rates.quote",
        title: "Quote",
        description: "",
        class: "read",
        connector: "sandbox",
        params: { amount: { type: "money", label: "Amount" } },
        ...more,
      }),
    });
  const exposure = { amount: "amount" };
  expect((await define({ exposure })).field).toBe("operation.exposure");
  orThrow(await define({}));
  expect((await define({ class: "emit", exposure })).code).toBe("class_changed");
});
