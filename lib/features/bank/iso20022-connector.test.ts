import { cpSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { proposeBatchAs, voteOnBatchAs } from "../../demo/batches";
import { payment } from "../../demo/scripted-agent";
import { setPayees } from "../../demo/set-up";
import { untilSent } from "../../engine/dispatch/until-sent";
import { orderOf } from "../../engine/order";
import { eventually, openReplica } from "../../engine/testing/slow-bank";
import { read, schemaErrors } from "../../formats/iso20022/testing/files";
import { orThrow } from "../../kernel/refusal";
import { describeConformance } from "../../testing/conformance";
import { describeDatabases, temporaryFolder } from "../../testing/databases";
import { expectVerified } from "../../testing/verified";
import { examineRealm } from "../upkeep/examine-realm";
import { collectInboxes } from "./inbox";
import { bankFolderOf } from "./iso20022-connector";
import { dismissRefusedFile, refusedFiles } from "./refused-files";
import { ACME, brief, debit, openBankRig, statusReport } from "./testing/bank-rig";

const calendar = { timeZone: "UTC", weekend: [] };

describeConformance("the outbox", () => {
  test.each(["pain.001.001.09", "pain.001.001.03"])("gets valid %s with an address", async (version) => {
    const rig = await openBankRig({ calendar, version });
    await setPayees(rig.cast, [{ id: "acme", ...ACME, address: { town: "Bonn", country: "DE" } }]);
    const reference = "</Ustrd> & <b>";
    const filed = "(/Ustrd) + (b)";
    const { id, settlement } = await rig.bot.pay("12.34 EUR", { reference });
    const [xml] = rig.filesIn("outbox");
    expect(await schemaErrors(version, xml)).toEqual([]);
    expect(xml).toMatch(/<Dbtr><Nm>Test Bank<.*>Bonn</s);
    expect((await read(xml)).records).toMatchObject([
      { amount: "12.34 EUR", endToEndId: id, reference: filed },
    ]);
    expect(settlement).toBe("submitted");
    expect(brief(await rig.bot.pay("1.00 EUR", { reference: "two\nlines" }))).toEqual([
      "denied",
      "unfit_for_file",
    ]);
  });
});

describeDatabases("payment files", (dialect) => {
  /** Leaves `count` lines of a batch spent and staged, with an outbox that could not be written to. */
  async function withStagedFile(count) {
    const rig = await openBankRig({ dialect, calendar });
    const outbox = join(rig.bankFolder, "outbox");
    const connector = rig.gateway.connector("bank");
    const { execute } = connector;
    const answers = [];
    vi.spyOn(connector, "execute").mockImplementation(async (order) => {
      rmSync(outbox, { recursive: true });
      writeFileSync(outbox, "not a folder");
      answers.push(await execute(order));
      return answers.at(-1);
    });
    const payees = ["acme", "globex"].slice(0, count);
    const actions = payees.map((payee) => payment("main", payee, "1.00 EUR", payee));
    const batch = orThrow(await proposeBatchAs(rig.gateway, rig.bot, actions));
    orThrow(await voteOnBatchAs(rig.cast, "cleo", batch.id));
    await eventually(() => expect(answers).toEqual(Array(count).fill({ status: "later" })));
    connector.execute = execute;
    expect(rig.filesIn("staging")).toHaveLength(1);
    const mend = () => {
      rmSync(outbox);
      rig.clock.now += 600_000;
    };
    return { ...rig, outbox, mend, ids: batch.lines.map(({ id }) => id) };
  }

  /** A replica with the same keys and database, and a data folder of its own. */
  const onOwnDisk = (rig, folder = temporaryFolder()) =>
    openReplica(rig, (dependencies) => ({ ...dependencies, folder }));
  const paymentFilesOf = (gateway) =>
    readdirSync(gateway.folder, { recursive: true }).filter((path) => /outbox.*xml$/.test(path));

  test("an order is written once, through retries, replicas, a failed hand-over and collection", async () => {
    const rig = await withStagedFile(1);
    const { gateway, outbox } = rig;
    const order = await orderOf(gateway, gateway.peek().intents.get(rig.ids[0]));
    const replica = await openReplica(rig);
    const send = (through) => through.connector("bank").execute(order);
    rmSync(outbox);
    mkdirSync(outbox);
    const answers = await Promise.all([gateway, replica, gateway, replica].map(send));
    expect(answers).toEqual(Array(4).fill({ ...answers[0], status: "executed" }));
    expect(readdirSync(outbox)).toEqual([`${answers[0].result.messageId}.xml`]);

    rmSync(outbox, { recursive: true });
    expect(await send(await openReplica(rig))).toEqual(answers[0]);
    expect([rig.filesIn("outbox"), rig.filesIn("staging")]).toEqual([[], []]);
  });

  test("a retry writes nothing during a freeze, and the payment fails for good", async () => {
    const rig = await withStagedFile(2);
    const order = await orderOf(rig.gateway, rig.gateway.peek().intents.get(rig.ids[0]));
    orThrow(await rig.cast.change({ kind: "freeze.set", scope: { of: "realm" } }));
    rig.mend();
    for (const id of rig.ids)
      expect(await rig.settled(id)).toMatchObject({ status: "failed", codes: ["realm_frozen"] });
    orThrow(await rig.cast.change({ kind: "freeze.lift", scope: { of: "realm" } }));
    expect((await rig.gateway.connector("bank").execute(order)).status).toBe("failed");
    expect([rig.filesIn("outbox"), rig.filesIn("staging")]).toEqual([[], []]);
    await expectVerified(rig.gateway);
  });

  test("a staged file with one blocked payee is written again without that payment", async () => {
    const rig = await withStagedFile(2);
    await setPayees(rig.cast, [{ id: "acme", ...ACME, blocked: true }]);
    rig.mend();
    expect(await rig.settled(rig.ids[0])).toMatchObject({ status: "failed", codes: ["payee_blocked"] });
    rig.clock.now += 600_000;
    expect((await rig.settled(rig.ids[1])).status).toBe("executed");
    const [xml, ...others] = rig.filesIn("outbox");
    expect([(await read(xml)).records.map(({ endToEndId }) => endToEndId), others]).toEqual([
      [rig.ids[1]],
      [],
    ]);
  });

  test("no token is spent while the outbox cannot be written to", async () => {
    const rig = await openBankRig({ dialect, calendar });
    mkdirSync(rig.bankFolder, { recursive: true });
    writeFileSync(join(rig.bankFolder, "outbox"), "not a folder");
    const { id, status } = await rig.bot.pay("1.00 EUR");
    expect(status).toBe("authorized");
    await eventually(() =>
      expect(rig.gateway.alerts.current("main")).toMatchObject([{ notice: { type: "connector.unusable" } }]),
    );
    rmSync(join(rig.bankFolder, "outbox"));
    expect((await rig.settled(id)).status).toBe("executed");
  });

  test("replicas on other disks, even on a copy, leave every payment to the one with the outbox", async () => {
    const rig = await openBankRig({ dialect, calendar });
    const pay = async (through) =>
      (await rig.settled((await rig.bot.via(through).pay("1.00 EUR")).id)).status;
    await pay(rig.gateway);
    const copy = temporaryFolder();
    cpSync(join(rig.folder, "bank"), join(copy, "bank"), { recursive: true });
    await pay(rig.gateway);
    const [empty, copied] = [await onOwnDisk(rig), await onOwnDisk(rig, copy)];
    const payers = Array(10).fill([empty, copied]).flat();
    expect(await Promise.all(payers.map(pay))).toEqual(Array(20).fill("executed"));
    expect([rig.gateway, empty, copied].map((one) => paymentFilesOf(one).length)).toEqual([22, 0, 1]);
    expect(await examineRealm(copied, copy)).toContainEqual({
      check: "outbox bank",
      status: "failed",
      detail: expect.stringContaining("use-this-folder"),
    });
  });

  test("a file staged on a disk that is lost is never called executed, and a new folder can be adopted", async () => {
    const rig = await withStagedFile(1);
    const order = await orderOf(rig.gateway, rig.gateway.peek().intents.get(rig.ids[0]));
    await rig.gateway.close();
    const replica = await onOwnDisk(rig);
    const { id, status } = await rig.bot.via(replica).pay("1.00 EUR");
    expect([status, await replica.connector("bank").execute(order)]).toEqual([
      "authorized",
      { status: "later" },
    ]);

    writeFileSync(join(bankFolderOf(replica, "bank"), "use-this-folder"), "");
    rig.clock.now += 5000;
    await untilSent(replica);
    expect((await rig.settled(id)).status).toBe("executed");
    expect((await rig.settled(rig.ids[0])).status).toBe("unknown");
    expect(paymentFilesOf(replica)).toHaveLength(1);
  });

  test("a batch that takes several commits to release is still one file", async () => {
    const rig = await openBankRig({ dialect, calendar });
    const actions = Array.from({ length: 300 }, (_, line) => payment("main", "acme", "1.00 EUR", `L${line}`));
    const batch = orThrow(await proposeBatchAs(rig.gateway, rig.bot, actions));
    orThrow(await voteOnBatchAs(rig.cast, "cleo", batch.id));
    await eventually(() => expect(rig.gateway.peek().intents.size).toBe(0));
    const [xml, ...others] = rig.filesIn("outbox");
    expect([(await read(xml)).records.length, others]).toEqual([300, []]);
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
    const [{ name }] = await refusedFiles(rig.gateway);
    expect((await dismissRefusedFile(rig.gateway, rig.cast.caller("finn"), name)).refused).toBe("forbidden");
    await dismissRefusedFile(rig.gateway, rig.cast.caller("cleo"), name);
    expect([await refusedFiles(rig.gateway), rig.filesIn("refused").length]).toEqual([[], 2]);
    for (const filter of [{ account: "main" }, { q: "acme example" }, { q: "l0" }, { q: ids[0].slice(0, 8) }])
      expect(await rig.outcomes(filter)).toEqual(["rejected"]);
    for (const filter of [{ account: "mai" }, { q: "globex" }])
      expect(await rig.outcomes(filter)).toEqual([]);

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

test("a batch of more lines than there are slots, or than share a commit, is one file", async () => {
  const rig = await openBankRig({ calendar });
  const actions = Array.from({ length: 600 }, (_, line) => payment("main", "acme", "1.00 EUR", `L${line}`));
  const batch = orThrow(await proposeBatchAs(rig.gateway, rig.bot, actions));
  await openReplica(rig);
  orThrow(await voteOnBatchAs(rig.cast, "cleo", batch.id));
  await eventually(async () => expect(await rig.gateway.read(({ intents }) => intents.size)).toBe(0));
  expect(rig.filesIn("outbox").map((xml) => xml.match(/<CdtTrfTxInf>/g).length)).toEqual([600]);
});
