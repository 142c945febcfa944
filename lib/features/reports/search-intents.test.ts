import { expect, test } from "vitest";
import { describeDatabases } from "../../testing/databases";
import { openRig } from "../../testing/rig";
import { matchingText } from "../evidence/matching-text";
import { searchIntents } from "./search-intents";

describeDatabases("searching intents", (dialect) => {
  test("finds rare and common matches by id, reference and payee, however they are typed", async () => {
    const rig = await openRig({ dialect });
    const bot = await rig.agent();
    const rare = await bot.pay("12.00 EUR", { reference: "Счёт 2027/17", payee: "globex" });
    const oldest = await bot.pay("2.00 EUR");
    await Promise.all(Array.from({ length: 520 }, () => bot.pay("1.00 EUR")));
    const ids = async (query) =>
      (await searchIntents(rig.gateway, rig.cast.caller("finn"), query)).intents.map(({ id }) => id);

    for (const q of ["счёт-2027", "СЧЁТ202717", rare.id.slice(0, 9).toUpperCase(), "globex"])
      expect(await ids({ q }), q).toEqual([rare.id]);
    for (const q of ["ref", "acme ex"]) expect(await ids({ q }), q).toHaveLength(50);
    for (const q of ["%", "REF-9999"]) expect(await ids({ q }), q).toEqual([]);
    expect(await ids({ q: "ref-52" })).toHaveLength(3);
    expect(await ids({ q: "ref", min: "2.00" })).toEqual([oldest.id]);

    // With few entries counted as recent, the later filters have work to do. Between them they match each once.
    async function matched(text) {
      const found = [];
      for await (const where of matchingText(rig.gateway, text, 0, rig.gateway.peek().size, 20))
        found.push(...(await rig.gateway.store.db.intent.findMany({ where, orderBy: { entry: "desc" } })));
      return found.map(({ id }) => id);
    }
    for (const text of ["счёт", rare.id.slice(0, 9), "globex"])
      expect(await matched(text), text).toEqual([rare.id]);
    for (const text of ["ref", "acme"]) {
      const found = await matched(text);
      expect([found.length, new Set(found).size, found.at(-1)], text).toEqual([521, 521, oldest.id]);
    }
    expect(await ids({ min: "3.00", grant: bot.grant })).toEqual([rare.id]);
  });
});

test("SQLite takes the index that fits a filter, not the one that spans the realm", async () => {
  const { db } = (await openRig()).gateway.store;
  for (const column of ["status", "agent", "payee"]) {
    const [{ detail }] = await db.$queryRawUnsafe(`EXPLAIN QUERY PLAN SELECT * FROM "Intent"
      WHERE "realm" = 'main' AND "${column}" = 'x' AND "entry" >= 0 AND "entry" < 9 ORDER BY "entry" DESC LIMIT 51`);
    expect(detail).toContain(`Intent_realm_${column}_entry_idx`);
  }
});
