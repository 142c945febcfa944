import { text } from "node:stream/consumers";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { proposeBatchAs, voteOnBatchAs } from "../../../demo/batches";
import { payment } from "../../../demo/scripted-agent";
import { sampleAccount, setPayees } from "../../../demo/set-up";
import { orThrow } from "../../../kernel/refusal";
import { describeDatabases } from "../../../testing/databases";
import { ACME, debit, openBankRig, STRANGER } from "../../bank/testing/bank-rig";
import { exportAs } from "../../evidence/export";

const words = (html) =>
  html
    .replace(/<[^>]+>/g, " ")
    .replaceAll("&#39;", "'")
    .replace(/\s+/g, " ");
const section = (html, title) => html.split("<h2>").find((part) => part.startsWith(title));
const rowOf = (html, title, mark) =>
  words(
    section(html, title)
      .split("<tr>")
      .find((row) => row.includes(mark)),
  );

describeDatabases("a workpaper", (dialect) => {
  test("leads with what the bank booked differently, and can be limited to an agent", async () => {
    const rig = await openBankRig({ dialect, calendar: { timeZone: "UTC", weekend: [] } });
    const { gateway, cast, bot } = rig;
    const exported = async (query) => text(orThrow(await exportAs(gateway, cast.caller("finn"), query)).text);
    const held = await bot.pay("341.38 EUR", { reference: "INV-7", case: { summary: "Paper for <March>" } });
    orThrow(await cast.vote("cleo", held.id));
    await rig.settled(held.id);
    await rig.deliver(
      rig.statement([
        debit("1341.38 EUR", { endToEndId: held.id, counterparty: ACME }),
        debit("49.00 EUR", { counterparty: STRANGER }),
      ]),
    );
    await setPayees(cast, [{ id: "acme", name: "Renamed Example", account: sampleAccount(40) }]);
    const other = await rig.agent("other");
    await rig.agent("idle");
    const batch = await proposeBatchAs(gateway, other, [payment("main", "globex", "5.00 EUR", "A line")]);
    orThrow(await voteOnBatchAs(cast, "dev", batch.id));

    const pack = await exported({ form: "pack" });
    expect(pack.match(/(?<=<h2>)[^<]+/g).slice(0, 3)).toEqual(["Summary", "Open exceptions", "Sample"]);
    expect(section(pack, "Summary")).toContain("2 open exceptions");
    const differs = "Amount differs: 1,341.38 EUR against 341.38 EUR authorized";
    expect(rowOf(pack, "Open exceptions", held.id.slice(0, 8))).toContain(differs);
    const row = rowOf(pack, "Sample", held.id);
    for (const part of [ACME.name, "Paper for &#60;March", "Cleo Placeholder", `Open exception. ${differs}`])
      expect(row).toContain(part);
    expect(row).toContain(held.reasons[0].message);
    expect(rowOf(pack, "Who held what", "Agent bot")).toMatch(
      /:\d\d payments.send Unattended: 100.00 EUR each/,
    );
    expect(rowOf(pack, "Who held what", "Agent idle")).toContain("Never");

    const narrow = await exported({ form: "pack", agent: "other" });
    expect([narrow.includes(held.id), narrow.includes("Agent bot")]).toEqual([false, false]);
    expect(section(narrow, "Summary")).toContain("No exception is open");
    const { data } = Papa.parse(await exported({ form: "csv", agent: "other" }), {
      header: true,
      skipEmptyLines: true,
    });
    expect(data).toMatchObject([{ amount: "5.00", approvers: "dev", approver_names: "Dev Specimen" }]);
  });
});
