import { expect, it } from "vitest";
import { mailServer } from "../../adapters/connectors/testing/mail-server";
import { sampleAccount, setPayees } from "../../demo/set-up";
import { orThrow } from "../../kernel/refusal";
import { PERMIT_ALL } from "../../testing/rig";
import { expectVerified } from "../../testing/verified";
import { upgradeRealm } from "../realm/upgrade";
import { cancelPlan } from "./read-plan";
import { codesOf, openPlanRig, PAY, payingPlan, planOf, READS, stepsOf } from "./testing/plan-rig";

const attempting = (total = 5000) =>
  planOf(
    `needs: ["invoices.due"], emits: { "payments.send": { calls: 4, each: "1000 EUR", total: "${total} EUR" } }`,
    `let outcomes: Text[] = [];
    for (const bill of await invoices.due({ limit: 4 })) {
      const outcome = await attempt(${PAY.slice("await ".length, -1)});
      outcomes = outcomes.concat([outcome.status]);
    }
    return outcomes;`,
  );

it("carries on past a denial and a rejection, learns each, and counts both towards its total", async () => {
  const rig = await openPlanRig({ euros: [13, 400, 30] });
  await rig.publish(
    `${PERMIT_ALL}\n@id("unlucky") forbid (principal, action == Action::"payments.send", resource) when { context.amount == 1300 };`,
  );
  const tight = await rig.run(attempting(412));
  expect([...stepsOf(tight), ...codesOf(tight)]).toEqual([
    "invoices.due read",
    "payments.send denied",
    "bound_exceeded",
  ]);

  const waiting = await rig.run(attempting());
  orThrow(await rig.cast.vote("cleo", waiting.steps.at(-1).intent.id, "reject", "Not delivered"));
  expect((await rig.ended(waiting)).result).toEqual({
    value: ["denied", "rejected", "done"],
    origins: ["author", "bank", "operator"],
  });
  expect(await rig.spentEuros()).toBe(30);
  await expectVerified(rig.gateway);
});

it("never carries on past a stop, a withdrawal or a revocation", async () => {
  const rig = await openPlanRig({ euros: [400, 10] });
  const { gateway, cast, bot } = rig;
  for (const end of [
    ({ steps }) => cast.stop("ada", { intents: [steps[1].intent.id] }),
    ({ id }) => cast.stop("ada", { plans: [id] }),
    ({ id }) => cancelPlan(gateway, { realm: gateway.id, agent: "bot" }, id),
    () => cast.change({ kind: "grant.revoke", grant: bot.grant }),
  ]) {
    const waiting = await rig.run(attempting());
    orThrow(await end(waiting));
    await rig.advance(1000);
    expect(stepsOf(await rig.ended(waiting))).toEqual(["invoices.due read", "payments.send cancelled"]);
  }
  expect(await rig.spentEuros()).toBe(0);
  await expectVerified(gateway);
});

it("reads one payee's payments by date, says when there were more, and tells that payee of them", async () => {
  const smtp = await mailServer();
  const rig = await openPlanRig({
    keys: [...READS, "mail.send", "transactions.recent"],
    mailServer: smtp.server,
  });
  const { cast, clock, bot } = rig;
  await setPayees(cast, [
    { id: "acme", name: "Acme", account: sampleAccount(2), email: "accounts@acme.example" },
  ]);
  // Here the date is never that of UTC, whatever the hour.
  const hours = new Date(clock.now).getUTCHours() < 11 ? -12 : 14;
  const calendar = {
    timeZone: hours < 0 ? "Etc/GMT+12" : "Etc/GMT-14",
    weekend: [],
    holidays: [],
    cutOffByCurrency: {},
  };
  orThrow(
    await cast.change({ kind: "connector.set", connector: { type: "sandbox", id: "sandbox", calendar } }),
  );
  await rig.run(payingPlan({ calls: 1 }));
  await rig.advance(2 * 86_400_000);
  for (const [amount, payee] of [
    ["21.00 EUR", "acme"],
    ["22.00 EUR", "globex"],
  ])
    await rig.settled(orThrow(await bot.pay(amount, { payee })).id);

  const { result } = await rig.run(
    planOf(
      'needs: ["payees.match", "transactions.recent"], emits: { "mail.send": { calls: 1 } }',
      `const payee = (await payees.match({ name: "Acme" })) ?? fail("unknown");
      const own = await transactions.recent({ limit: 2, payee });
      await emit.mail.send({ to: payee, subject: "Paid", body: own.map((row) => row.amount).join(" and ") });
      return [
        own,
        await transactions.recent({ limit: 1, payee }),
        await transactions.recent({ limit: 9, since: today() }),
        await transactions.recent({ limit: 9, until: today().plusDays(-1) }),
      ].map((rows) => \`\${rows.map((row) => row.amount).join()} \${rows.cutShort} \${today()}\`);`,
    ),
  );
  const today = new Date(clock.now + hours * 3_600_000).toISOString().slice(0, 10);
  expect(result.value).toEqual(
    ["21.00 EUR,10.00 EUR false", "21.00 EUR true", "22.00 EUR,21.00 EUR false", "10.00 EUR false"].map(
      (rows) => `${rows} ${today}`,
    ),
  );
  expect(smtp.mails).toMatchObject([
    { to: ["accounts@acme.example"], raw: expect.stringContaining("21.00 EUR and 10.00 EUR") },
  ]);
  await expectVerified(rig.gateway);
});

it("reads the invoices of one payee between two days", async () => {
  const rig = await openPlanRig({ euros: [10, 20, 30, 40] });
  const { result } = await rig.run(
    planOf(
      'needs: ["payees.match", "invoices.due"]',
      `const payee = (await payees.match({ name: "Globex Example B.V." })) ?? fail("unknown");
      const dueFrom = today().plusDays(1);
      const dueUntil = today().plusDays(2);
      return [
        await invoices.due({ limit: 2, dueFrom, dueUntil }),
        await invoices.due({ limit: 1, dueFrom, dueUntil }),
        await invoices.due({ limit: 9, dueUntil, withinDays: 0 }),
        await invoices.due({ limit: 9, payee }),
      ].map((rows) => rows.map((row) => row.reference).concat(rows.cutShort ? "more" : "end").join());`,
    ),
  );
  expect(result.value).toEqual(["INV-1,INV-2,end", "INV-1,more", "INV-0,end", "end"]);
});

it("runs a plan of version 1 as that version did after an upgrade, and gives the realm's own reads their filters", async () => {
  const rig = await openPlanRig({ rules: 1, euros: [10, 20] });
  const old = planOf(
    'needs: ["invoices.due"], emits: { "payments.send": { calls: 1, each: "10 EUR" } }',
    `const bill = (await invoices.due({ limit: 1 })).at(0) ?? fail("none");\nreturn (${PAY.slice(0, -1)}) ?? "nothing";`,
  );
  const filtering = planOf(
    'needs: ["invoices.due"]',
    "return (await invoices.due({ limit: 5, dueUntil: today() })).length;",
  );
  const held = await rig.run(old, { approval: true });
  expect((await rig.run(filtering)).status).toBe("refused");

  await upgradeRealm(rig.gateway);
  expect((await rig.run(filtering)).result.value).toBe(1);
  orThrow(await rig.cast.voteOnPlan("cleo", held.id));
  expect((await rig.ended(held)).result.value).toBe("nothing");
  expect((await rig.run(old)).diagnostics).toMatchObject([{ fault: "noResult" }]);
  await expectVerified(rig.gateway);
});
