import { join } from "node:path";
import { expect, test } from "vitest";
import { proposeBatchAs, voteOnBatchAs } from "../../../demo/batches";
import { payment } from "../../../demo/scripted-agent";
import { blockPayees, orderErasure } from "../../../demo/testing/erase";
import { thaw } from "../../../demo/testing/frozen/thaw";
import { attach, contentsOf } from "../../../kernel/crypto/attachment";
import { orThrow } from "../../../kernel/refusal";
import { temporaryFolder } from "../../../testing/databases";
import { expectVerified } from "../../../testing/verified";
import { ACME, credit, debit, openBankRig, recordsOf, STRANGER } from "../../bank/testing/bank-rig";
import { readDossier } from "../../queue/dossier";
import { staleProjections } from "../../upkeep/rebuild";
import { draftRetention } from "./retention";
import { sweepErasures } from "./sweep";

const payee = (id) => ({ of: "payee", id });
const textsOf = async ({ store }) =>
  (await store.db.bankLine.findMany({ orderBy: { sequence: "asc" } })).map(({ text }) => JSON.parse(text));

async function expectSound(gateway) {
  expect(await staleProjections(gateway, temporaryFolder())).toEqual([]);
  await expectVerified(gateway);
}

/** Acme has been paid twice and blocked. The statement also has a stranger's debit and credit. */
async function afterStatement() {
  const rig = await openBankRig({ calendar: { timeZone: "UTC", weekend: [] } });
  const paid = [await rig.bot.pay("10.00 EUR"), await rig.bot.pay("11.00 EUR")];
  for (const { id } of paid) await rig.settled(id);
  await rig.deliver(
    rig.statement([
      debit("10.00 EUR", {
        endToEndId: paid[0].id,
        counterparty: { name: "ACME EX", account: STRANGER.account },
      }),
      debit("7000.00 EUR", { counterparty: STRANGER, reference: "Nobody ordered this" }),
      credit("5.00 EUR", { counterparty: ACME }),
      credit("100.00 EUR", { counterparty: STRANGER, reference: "Order 1" }),
    ]),
  );
  await blockPayees(rig.cast, ["acme"]);
  return { ...rig, paid };
}

test("erasing a payee leaves the statement lines of others, and their credits can still be refunded", async () => {
  const rig = await afterStatement();
  const { gateway, cast, paid } = rig;
  orThrow(await orderErasure(cast, payee("acme")));
  await sweepErasures(gateway);
  const names = (await textsOf(gateway)).slice(0, 4).map(({ name }) => name);
  expect(names).toEqual([undefined, STRANGER.name, undefined, STRANGER.name]);
  const { id: original } = (await recordsOf(rig, "received")).find(({ name }) => name === STRANGER.name);
  expect(await rig.act("refund", { original, amount: "30.00 EUR", reference: "R" })).toMatchObject({
    status: "executed",
  });
  const { related, businessCase } = orThrow(await readDossier(gateway, cast.caller("finn"), paid[0].id));
  expect([related.duplicates, businessCase.isErased]).toEqual([undefined, true]);
  await expectSound(gateway);
});

test("what happens between the two signatures is neither destroyed nor left behind", async () => {
  const { gateway, cast, bot, paid } = await afterStatement();
  async function secondSignatureAfter(meanwhile) {
    const request = { kind: "attachments.erase", subject: payee("acme") };
    const draft = orThrow(await draftRetention(gateway, cast.caller("ada"), request));
    orThrow(await cast.signDraft("ada", draft));
    orThrow(await meanwhile());
    return cast.signDraft("ben", draft);
  }
  const hold = (kind) => cast.change({ kind, subject: payee("globex") });
  expect(await secondSignatureAfter(() => hold("hold.place"))).toMatchObject({ code: "legal_hold" });
  orThrow(await hold("hold.lift"));

  const note = attach(gateway.crypto, "salt", `I rang ${ACME.name}`);
  const command = { kind: "intent.comment", intent: paid[0].id, by: "cleo", note: note.digest };
  const comment = () => gateway.submit({ command, attachments: contentsOf(note) });
  expect(await secondSignatureAfter(comment)).toMatchObject({ code: "stale_change" });
  // What is the payee's own goes in any case, so an agent that keeps proposing cannot put the erasure off.
  const late = () => bot.pay("1.00 EUR", { reference: `For ${ACME.name}` });
  expect(await secondSignatureAfter(late)).toMatchObject({ made: true });
  await sweepErasures(gateway);
  const left = await gateway.store.db.entry.findMany({ where: { attachments: { contains: ACME.name } } });
  expect(left).toEqual([]);
  await expectSound(gateway);
});

test("a hold on a batch keeps its lines, and a hold on a payee keeps the batch that pays it", async () => {
  const { gateway, cast, bot, settled } = await openBankRig();
  const alone = await bot.pay("4.00 EUR", { reference: "Alone" });
  const lines = ["acme", "globex"].map((id) => payment("main", id, "5.00 EUR", `Line for ${id}`));
  const { id } = await proposeBatchAs(gateway, bot, lines);
  orThrow(await voteOnBatchAs(cast, "cleo", id, { decision: "reject", reason: "No" }));
  await settled(alone.id);
  await blockPayees(cast, ["acme"]);
  const batch = { of: "intent", id };
  const references = async () =>
    (await gateway.store.db.intent.findMany({ where: { payee: "acme" }, orderBy: { entry: "asc" } })).map(
      ({ params }) => JSON.parse(params).reference,
    );

  orThrow(await cast.change({ kind: "hold.place", subject: batch }));
  expect(await orderErasure(cast, payee("acme"))).toMatchObject({ code: "legal_hold" });
  orThrow(await orderErasure(cast, payee("acme"), { shared: false }));
  await sweepErasures(gateway);
  expect(await references()).toEqual([undefined, "Line for acme"]);
  await expectSound(gateway);

  orThrow(await cast.change({ kind: "hold.lift", subject: batch }));
  orThrow(await cast.change({ kind: "hold.place", subject: payee("globex") }));
  expect(await orderErasure(cast, batch, { shared: false })).toMatchObject({ code: "legal_hold" });
  orThrow(await orderErasure(cast, payee("acme"), { shared: false }));
  await sweepErasures(gateway);
  expect(await references()).toEqual([undefined, undefined]);
});

test("a statement that rules version 1 stored in one piece loses only the payee's lines", async () => {
  const { gateway, cast } = await thaw(
    join(import.meta.dirname, "../../../verify/fixtures/rules-1"),
    "sqlite",
  );
  // Later releases keep more of a plan than 0.1.0 did.
  const stale = await staleProjections(gateway, temporaryFolder());
  expect(stale).not.toContain("BankLine");
  const before = await textsOf(gateway);
  const without = (...ids) => before.map((text) => (ids.some((id) => text.name?.startsWith(id)) ? {} : text));
  expect(without("grove")).not.toEqual(before);
  await blockPayees(cast, ["grove", "iris"]);
  for (const erased of [["grove"], ["grove", "iris"]]) {
    orThrow(await orderErasure(cast, payee(erased.at(-1))));
    await sweepErasures(gateway);
    expect(await textsOf(gateway)).toEqual(without(...erased));
  }
  expect(await gateway.store.db.entry.count({ where: { attachments: { contains: "grove Example" } } })).toBe(
    0,
  );
  expect(await staleProjections(gateway, temporaryFolder())).toEqual(stale);
  await expectVerified(gateway);
});
