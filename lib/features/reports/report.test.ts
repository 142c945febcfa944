import { expect, test, vi } from "vitest";
import { orThrow } from "../../kernel/refusal";
import { describeDatabases } from "../../testing/databases";
import { DAY_MS, openRig } from "../../testing/rig";
import { ACME, credit, debit, openBankRig, statusReport } from "../bank/testing/bank-rig";
import { readDossier } from "../queue/dossier";
import { queueDigests } from "./digest";
import { report } from "./report";
import { searchIntents } from "./search-intents";

const rowsOf = async ({ gateway }, by, filter = {}) =>
  orThrow(await report(gateway, by, filter)).rows.map(({ key, status, money, count, amount }) =>
    [key, status, money, count, amount].join(" "),
  );

describeDatabases("a report", (dialect) => {
  test("counts as paid only what the bank has not rejected, returned or booked differently", async () => {
    const rig = await openBankRig({ dialect });
    const { gateway, cast, bot } = rig;
    await bot.pay("5.00 EUR");
    await rig.setCalendar({ timeZone: "UTC", weekend: [] });
    await rig.pointAtBank("payments.send");
    const sent = await Promise.all([10, 20, 30, 40].map((euros) => bot.pay(`${euros}.00 EUR`)));
    const [good, rejected, short, back] = await Promise.all(sent.map(({ id }) => rig.settled(id)));
    const cite = ({ id }) => ({ endToEndId: id, counterparty: ACME });
    orThrow(await rig.deliver(statusReport({ transactions: [[rejected.id, "RJCT", "AC04"]] })));
    const bookings = [
      debit("10.00 EUR", cite(good)),
      debit("33.00 EUR", cite(short)),
      debit("40.00 EUR", cite(back)),
    ];
    orThrow(
      await rig.deliver(
        rig.statement([...bookings, credit("40.00 EUR", { ...cite(back), returnReason: "AC04" })]),
      ),
    );

    expect(await rowsOf(rig, "agent")).toEqual([
      "bot bank_rejected real 1 20.00",
      "bot booked_differently real 1 30.00",
      "bot executed play 1 5.00",
      "bot executed real 1 10.00",
      "bot returned real 1 40.00",
    ]);
    expect((await report(gateway, "payee", {})).figures).toMatchObject({
      paid: { totals: ["10.00 EUR"] },
      play: { totals: ["5.00 EUR"] },
      wrong: { count: 3, totals: ["90.00 EUR"] },
    });
    for (const [status, { id }] of Object.entries({
      bank_rejected: rejected,
      booked_differently: short,
      returned: back,
    })) {
      expect((await searchIntents(gateway, cast.caller("finn"), { status })).intents).toMatchObject([
        { id, status },
      ]);
      expect((await readDossier(gateway, cast.caller("finn"), id)).fate).toBe(status);
    }
  });

  test("keeps what held an intent after its approval, also for rows from an earlier release", async () => {
    const rig = await openRig({ dialect });
    const { store } = rig.gateway;
    const bot = await rig.agent();
    await bot.pay("5.00 EUR");
    const held = await bot.pay("500.00 EUR");
    orThrow(await rig.cast.vote("cleo", held.id));
    await rig.settled(held.id);
    await Promise.all([1, 2].map(() => bot.pay("90071992547409.91 EUR")));
    const expected = [
      "limit_exceeded denied play 2 180143985094819.82",
      "unattended_limit executed play 1 500.00",
      "within_authority executed play 1 5.00",
    ];
    expect(await rowsOf(rig, "rule")).toEqual(expected);

    const rows = () => store.db.intent.findMany({ orderBy: { entry: "asc" } });
    const written = await rows();
    await store.write(({ db }) =>
      db.intent.updateMany({ data: { money: null, heldBy: null, deniedBy: null } }),
    );
    expect(await rowsOf(rig, "rule")).toEqual(expected);
    expect(await rows()).toEqual(written);
    expect(await report(rig.gateway, "rule", { agent: "bott" })).toMatchObject({
      message: "There is no such agent",
    });
  });

  test("goes to a channel once a week, however many replicas there are", async ({ onTestFinished }) => {
    vi.stubEnv("PROCURA_SECRET_CHAT", "https://chat.example/hook");
    onTestFinished(() => vi.unstubAllEnvs());
    const rig = await openRig({ dialect, start: Date.parse("2027-03-07T23:00:00Z") });
    const channel = {
      id: "chat",
      type: "slack",
      url: "https://chat.example",
      secret: "CHAT",
      topics: ["digest"],
    };
    await (await rig.agent()).pay("12.50 EUR");
    await rig.advance(2 * 3_600_000);
    orThrow(
      await rig.cast.change({
        kind: "channel.set",
        channel: { ...channel, console: "http://localhost:3000" },
      }),
    );
    const replica = await rig.open();
    const digests = async () => {
      await Promise.all([rig.gateway, replica].map(queueDigests));
      const rows = await rig.gateway.store.db.outbox.findMany({ orderBy: { time: "asc" } });
      return rows.map(({ notice }) => JSON.parse(notice));
    };
    const [first, ...others] = await digests();
    expect([first.title, others]).toEqual(["What agents did from 2027-03-01 to 2027-03-07", []]);
    expect(first.lines).toContain("Paid in play money: 12.50 EUR in 1 intent (before: none)");
    expect(first.lines).toContain("Unusual: bot paid 12.50 EUR of play money, against none before");
    await rig.advance(6 * DAY_MS);
    expect(await digests()).toHaveLength(1);
    await rig.advance(DAY_MS);
    expect((await digests())[1].lines).toContain("Paid in play money: none (before: 12.50 EUR in 1 intent)");
  });
});
