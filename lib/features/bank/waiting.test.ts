import { expect, test } from "vitest";
import { payment } from "../../demo/scripted-agent";
import { sampleAccount, setPayees } from "../../demo/set-up";
import { addDays } from "../../kernel/calendar/day";
import { orThrow } from "../../kernel/refusal";
import { dayAt, instantAt } from "../../kernel/versions/host-time-zones";
import { PERMIT_ALL } from "../../testing/rig";
import { expectVerified } from "../../testing/verified";
import { cancelIntent } from "../intents/cancel-intent";
import { dismissProposal } from "../payees/proposals";
import { resumeAwaiting } from "./awaited-payees";
import { brief, openBankRig, STRANGER } from "./testing/bank-rig";

const ZONE = "Asia/Tokyo";
const calendar = { timeZone: ZONE, weekend: [], cutOff: "16:00", cutOffByCurrency: { EUR: "14:30" } };

async function openDatedRig() {
  const rig = await openBankRig({ calendar });
  const day = addDays(dayAt(ZONE, rig.clock.now), 2);
  return {
    ...rig,
    day,
    travelTo: (time, ms = 0) => rig.advance(instantAt(ZONE, day, time) + ms - rig.clock.now),
    payOn: (executeOn, amount, reference) =>
      rig.act("send", { ...payment("main", "acme", amount, reference).params, executeOn }),
  };
}

test("a dated payment waits for its day in the bank's time zone, can be cancelled, and is checked at release", async () => {
  const rig = await openDatedRig();
  const { day, payOn, gateway } = rig;
  const [kept, dropped, approved, forbidden] = await Promise.all(
    [1, 2, 500, 77].map((euros) => payOn(day, `${euros}.00 EUR`, `R${euros}`)),
  );
  expect(brief(kept)).toEqual(["scheduled", "scheduled"]);
  expect(orThrow(await rig.cast.vote("cleo", approved.id)).status).toBe("scheduled");
  expect((await cancelIntent(gateway, { realm: gateway.id, agent: "bot" }, dropped.id)).status).toBe(
    "cancelled",
  );
  await rig.publish(
    `${PERMIT_ALL} @id("no") forbid (principal, action, resource) when { context.amount == 7700 };`,
  );
  await rig.travelTo("00:00", -1);
  expect(rig.filesIn("outbox")).toEqual([]);
  await rig.travelTo("00:00");
  const rows = await Promise.all([kept, approved, forbidden].map(({ id }) => rig.settled(id)));
  expect(rows.map(({ status }) => status)).toEqual(["executed", "executed", "denied"]);
  expect(rig.filesIn("outbox")).toEqual(Array(2).fill(expect.stringContaining(`<Dt>${day}</Dt>`)));
  await expectVerified(gateway);
});

test("approval ends at the cut-off, and a signed date is never moved", async () => {
  const rig = await openDatedRig();
  const { day, payOn } = rig;
  const [held, nextDay] = [
    await payOn(day, "500.00 EUR", "A"),
    await payOn(addDays(day, 1), "1.00 EUR", "B"),
  ];
  expect(rig.gateway.peek().intents.get(held.id).deadline).toBe(instantAt(ZONE, day, "14:30"));
  await rig.travelTo("14:30", -1000);
  expect((await payOn(day, "1.00 EUR", "C")).result.executeOn).toBe(day);
  await rig.travelTo("14:30");
  expect(await rig.settled(held.id)).toMatchObject({ status: "expired", codes: ["cut_off_passed"] });
  for (const past of [day, "0001-01-01"])
    expect(brief(await payOn(past, "1.00 EUR", "D"))).toEqual(["denied", "cut_off_passed"]);

  await rig.setCalendar({ ...calendar, holidays: [addDays(day, 1)] });
  expect(await rig.settled(nextDay.id)).toMatchObject({ status: "cancelled", codes: ["not_a_business_day"] });
  expect(brief(await payOn(addDays(day, 1), "1.00 EUR", "E"))).toEqual(["denied", "not_a_business_day"]);
  expect((await rig.bot.pay("1.00 EUR")).result.executeOn).toBe(addDays(day, 2));
  await expectVerified(rig.gateway);
});

test("a payment waits for its proposed payee, and is then decided like any other", async () => {
  const rig = await openBankRig();
  const { bot, cast, gateway } = rig;
  const ids = ["fresh", "swapped", "refused"];
  expect(brief(await bot.pay("1.00 EUR", { payee: "fresh" }))).toEqual(["denied", "payee_not_granted"]);
  const proposals = await Promise.all(
    ids.map((id, position) =>
      bot.propose({
        operation: "payees.propose",
        params: { id, name: id, iban: sampleAccount(50 + position).iban },
      }),
    ),
  );
  const waiting = await Promise.all([
    ...ids.map((payee) => bot.pay("1.00 EUR", { payee })),
    bot.pay("500.00 EUR", { payee: "fresh" }),
  ]);
  expect(waiting.map(brief)).toEqual(Array(4).fill(["scheduled", "payee_pending"]));
  const other = await rig.agent("other");
  expect(brief(await other.pay("1.00 EUR", { payee: "fresh" }))).toEqual(["denied", "payee_not_granted"]);
  await resumeAwaiting(gateway);
  await rig.advance(1000);
  expect((await gateway.submit({ command: { kind: "token.mint", intent: waiting[0].id } })).code).toBe(
    "not_ready",
  );

  await setPayees(cast, [
    { id: "fresh", name: "Fresh", account: sampleAccount(50) },
    { id: "swapped", ...STRANGER },
  ]);
  await dismissProposal(gateway, cast.caller("ada"), proposals[2].id);
  const scope = { of: "realm" };
  orThrow(await cast.change({ kind: "freeze.set", scope }));
  await resumeAwaiting(gateway);
  expect((await rig.settled(waiting[0].id)).status).toBe("scheduled");
  orThrow(await cast.change({ kind: "freeze.lift", scope }));
  await resumeAwaiting(gateway);
  const rows = await Promise.all(waiting.map(({ id }) => rig.settled(id)));
  expect(rows.map(({ status, codes }) => [status, ...codes])).toEqual([
    ["executed", "within_authority"],
    ["denied", "payee_changed"],
    ["denied", "payee_not_granted"],
    ["held", "unattended_limit"],
  ]);
  orThrow(await cast.vote("cleo", waiting[3].id));
  expect((await rig.settled(waiting[3].id)).status).toBe("executed");
  await expectVerified(gateway);
});
