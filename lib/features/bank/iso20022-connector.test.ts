import { mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { proposeBatchAs, voteOnBatchAs } from "../../demo/batches";
import { payment } from "../../demo/scripted-agent";
import { setPayees } from "../../demo/set-up";
import { orderOf } from "../../engine/order";
import { read, schemaErrors } from "../../formats/iso20022/testing/files";
import { orThrow } from "../../kernel/refusal";
import { describeConformance } from "../../testing/conformance";
import { describeDatabases } from "../../testing/databases";
import { expectVerified } from "../../testing/verified";
import { collectInboxes, refusedFiles } from "./inbox";
import { ACME, brief, debit, openBankRig, statusReport } from "./testing/bank-rig";

const calendar = { timeZone: "UTC", weekend: [] };

describeConformance("the outbox", () => {
  test.each(["pain.001.001.09", "pain.001.001.03"])(
    "gets valid %s with a structured address",
    async (version) => {
      const rig = await openBankRig({ calendar, version });
      await setPayees(rig.cast, [{ id: "acme", ...ACME, address: { town: "Bonn", country: "DE" } }]);
      const reference = "</Ustrd> & <b>";
      const { id, settlement } = await rig.bot.pay("12.34 EUR", { reference });
      const [xml] = rig.filesIn("outbox");
      expect(await schemaErrors(version, xml)).toEqual([]);
      expect(xml).toMatch(/<Dbtr><Nm>Test Bank<.*<TwnNm>Bonn</s);
      expect((await read(xml)).records).toMatchObject([{ amount: "12.34 EUR", endToEndId: id, reference }]);
      expect(settlement).toBe("submitted");
      expect(brief(await rig.bot.pay("1.00 EUR", { reference: "two\nlines" }))).toEqual([
        "failed",
        "unfit_for_file",
      ]);
    },
  );
});

describeDatabases("payment files", (dialect) => {
  test("an order is written once, through retries, replicas, a failed hand-over and collection", async () => {
    const rig = await openBankRig({ dialect, calendar, services: [] });
    const { gateway } = rig;
    const outbox = join(rig.bankFolder, "outbox");
    const batch = orThrow(await proposeBatchAs(gateway, rig.bot, [payment("main", "acme", "1.00 EUR", "A")]));
    orThrow(await voteOnBatchAs(rig.cast, "cleo", batch.id));
    const order = await orderOf(gateway, gateway.peek().intents.get(batch.lines[0].id));
    const replica = dialect === "sqlite" ? gateway : await rig.open();
    const send = (through) => through.connector("bank").execute(order);

    mkdirSync(rig.bankFolder, { recursive: true });
    writeFileSync(outbox, "not a folder");
    await expect(send(gateway)).rejects.toThrow();
    rmSync(outbox);
    const answers = await Promise.all([gateway, replica, gateway, replica].map(send));
    expect(answers).toEqual(Array(4).fill({ ...answers[0], status: "executed" }));
    expect(readdirSync(outbox)).toEqual([`${answers[0].result.messageId}.xml`]);

    rmSync(outbox, { recursive: true });
    expect(await send(await rig.open())).toEqual(answers[0]);
    expect([rig.filesIn("outbox"), rig.filesIn("staging")]).toEqual([[], []]);
  });

  test("a batch is one file, and one debit for it matches its lines", async () => {
    const rig = await openBankRig({ dialect, calendar });
    const actions = Array.from({ length: 41 }, (_, line) => payment("main", "acme", "10.00 EUR", `L${line}`));
    const batch = orThrow(await proposeBatchAs(rig.gateway, rig.bot, actions));
    orThrow(await voteOnBatchAs(rig.cast, "cleo", batch.id, { struck: [41], reason: "Not due" }));
    const ids = batch.lines.slice(0, 40).map(({ id }) => id);
    const settlements = async () =>
      (await Promise.all(ids.map(rig.settled))).map(({ settlement }) => settlement);
    expect(await settlements()).toEqual(Array(40).fill("submitted"));
    const [xml, ...others] = rig.filesIn("outbox");
    const { messageId, records } = await read(xml);
    expect([records.map(({ endToEndId }) => endToEndId), others]).toEqual([ids, []]);

    const groupId = xml.match(/<PmtInfId>(.*?)</)[1].toUpperCase();
    rig.putInInbox(
      "1.xml",
      statusReport({ messageId, status: "ACCP", transactions: [[ids[0], "RJCT", "AC04"]] }),
    );
    rig.putInInbox("2.xml.part", "<Docu");
    rig.putInInbox("3.xml", "<Docu");
    await collectInboxes(rig.gateway);
    expect(await settlements()).toEqual(["rejected", ...Array(39).fill("accepted")]);
    expect(rig.filesIn("inbox")).toHaveLength(1);
    expect(await refusedFiles(rig.gateway)).toMatchObject([{ why: expect.stringContaining("cut short") }]);

    await rig.deliver(
      rig.statement([
        debit("395.00 EUR", undefined, { groupId }),
        debit("390.00 EUR", undefined, { groupId }),
      ]),
    );
    await rig.deliver(statusReport({ messageId, status: "RJCT" }));
    expect(await settlements()).toEqual(["rejected", ...Array(39).fill("booked")]);
    const lines = await rig.lines();
    expect(lines.map(({ outcome }) => outcome)).toEqual([
      "rejected",
      "amount_differs",
      ...Array(39).fill("matched"),
    ]);
    expect([lines[1].authorized, lines[2].authority.approvals[0].person]).toEqual(["390.00 EUR", "cleo"]);
    await expectVerified(rig.gateway);
  });
});
