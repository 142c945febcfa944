import { expect, test } from "vitest";
import { sampleAccount, setPayees } from "../../demo/set-up";
import { canonical } from "../../kernel/crypto/canonical";
import { orThrow } from "../../kernel/refusal";
import { describeDatabases } from "../../testing/databases";
import { openRig } from "../../testing/rig";
import { expectVerified } from "../../testing/verified";
import { authorityBehind } from "../bank/authority-behind";
import { draftAccount } from "../payees/draft-profile";
import { readDossier } from "../queue/dossier";
import { effectsOfChange } from "./effects";

const ACME = { id: "acme", name: "Acme Example GmbH", account: sampleAccount(2), groups: ["suppliers"] };

async function draftMain({ gateway, cast }, name, account, currency = "EUR") {
  const replaces = gateway.peek().versions.get("account main");
  const form = { id: "main", replaces, currency, profile: { name, account } };
  return orThrow(await draftAccount(gateway, cast.caller("ada"), form));
}

async function make({ cast }, draft) {
  for (const admin of ["ada", "ben"]) orThrow(await cast.signDraft(admin, draft));
}

test("a payment outlives two new emails and is paid with no further hold, but not a new name after them", async () => {
  const { cast, gateway, settled, advance, agent } = await openRig();
  const bot = await agent();
  const [paid, ended] = [await bot.pay("500.00 EUR"), await bot.pay("600.00 EUR")];
  for (const email of ["a@acme.example", "b@acme.example"]) await setPayees(cast, [{ ...ACME, email }]);
  await advance(1000);
  orThrow(await cast.vote("cleo", paid.id));
  expect((await settled(paid.id)).status).toBe("executed");
  await setPayees(cast, [{ ...ACME, name: "Acme Holding", email: "b@acme.example" }]);
  await advance(1000);
  expect((await settled(ended.id)).codes).toEqual(["payee_changed"]);
  await expectVerified(gateway);
});

test("a new account number is shown to end what waits on that account, and ends it. A new name ends nothing", async () => {
  const rig = await openRig();
  const { gateway, cast, settled, advance } = rig;
  const { id } = await (await rig.agent()).pay("500.00 EUR");
  const cancelledBy = async ({ text }) =>
    (await effectsOfChange(gateway, cast.caller("ben"), text)).cancels.items;

  const renamed = await draftMain(rig, "Operating account", sampleAccount(1));
  expect(await cancelledBy(renamed)).toEqual([]);
  await make(rig, renamed);
  const moved = await draftMain(rig, "Operating account", sampleAccount(8));
  expect(await cancelledBy(moved)).toMatchObject([{ id }]);
  expect(gateway.peek().intents.get(id).ending).toBeUndefined();
  await make(rig, moved);
  expect((await cast.vote("cleo", id)).refused).toBeDefined();
  await advance(1000);
  expect(await settled(id)).toMatchObject({ status: "cancelled", codes: ["account_changed"] });
  await expectVerified(gateway);
});

test("a change cannot pass a new number off as a new name", async () => {
  const rig = await openRig();
  const draft = await draftMain(rig, "Main", sampleAccount(8));
  const text = canonical({
    ...JSON.parse(draft.text),
    amends: rig.gateway.peek().accounts.get("main").details,
  });
  const claim = { ...draft.claim, subject: rig.gateway.crypto.digest(text) };
  expect((await rig.cast.signDraft("ada", { ...draft, text, claim })).code).toBe("invalid_profile");
});

describeDatabases("a past payment", (dialect) => {
  test("keeps the account, payee and grant that it was made with", async () => {
    const rig = await openRig({ dialect });
    const { gateway, cast, settled } = rig;
    const bot = await rig.agent();
    await make(rig, await draftMain(rig, "Second", sampleAccount(7)));
    const { id } = await bot.pay("50.00 EUR");
    await settled(id);
    async function shown(intent) {
      const { accounts, chain } = await readDossier(gateway, cast.caller("finn"), intent);
      const { payee, chain: reconciled } = await authorityBehind(gateway, intent);
      return [accounts.main.name, accounts.main.number.slice(-2), payee, chain[0].label, reconciled[0].label];
    }
    const { label } = rig.terms();

    // The same details signed again must not hide since when they have stood.
    await make(rig, await draftMain(rig, "Second", sampleAccount(7)));
    await make(rig, await draftMain(rig, "Third", sampleAccount(8)));
    await setPayees(cast, [{ ...ACME, name: "Acme Holding" }]);
    orThrow(
      await cast.change({
        kind: "grant.renew",
        grant: bot.grant,
        terms: { ...rig.terms(), label: "Renewed" },
      }),
    );
    expect(await shown(id)).toEqual(["Second", "07", ACME.name, label, label]);
    expect(await shown((await bot.pay("500.00 EUR")).id)).toEqual([
      "Third",
      "08",
      "Acme Holding",
      "Renewed",
      "Renewed",
    ]);
  });
});
