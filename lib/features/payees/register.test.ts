import { expect, test } from "vitest";
import { sampleAccount, setPayees } from "../../demo/set-up";
import { orThrow } from "../../kernel/refusal";
import { describeDatabases } from "../../testing/databases";
import { openRig } from "../../testing/rig";
import { effectsOfChange } from "../changes/effects";
import { draftPayee } from "./draft-profile";
import { listRegister } from "./find-payees";
import { previewPayeeImport } from "./payee-import";
import { dismissProposal, listProposals } from "./proposals";
import { readPayee } from "./read-payee";
import { reviewPayees } from "./review-payees";

const ACME = {
  id: "acme",
  profile: { name: "Acme Example GmbH", account: sampleAccount(2) },
  groups: ["suppliers"],
  verification: "call_back",
  blocked: false,
};

async function edit({ gateway, cast }, form) {
  const draft = await draftPayee(gateway, cast.caller("ada"), form);
  if (draft.refused) return draft;
  orThrow(await cast.signDraft("ada", draft));
  return cast.signDraft("ben", draft);
}

describeDatabases("the register", (dialect) => {
  test("a proposed payee waits until it is registered or dismissed, and cannot be paid meanwhile", async () => {
    const rig = await openRig({ dialect });
    const { gateway, cast } = rig;
    const terms = rig.terms();
    const few = [{ windows: [{ seconds: 3600, count: 9 }] }];
    terms.permissions.push({ operation: "payees.propose", limits: few, unattended: few });
    const bot = await rig.agent("bot", terms);
    const suggest = async (id, number) =>
      rig.settled(
        (
          await bot.propose({
            operation: "payees.propose",
            params: { id, name: "Initech", iban: sampleAccount(number).iban },
          })
        ).id,
      );
    const waiting = async () =>
      orThrow(await listProposals(gateway, cast.caller("ada"))).map(({ payee, idTaken }) => [
        payee.id,
        idTaken,
      ]);

    await suggest("initech", 70);
    await rig.advance(1000);
    const impostor = await suggest("acme", 71);
    expect((await suggest("Not An Id", 72)).codes).toEqual(["invalid_payee"]);
    expect(await waiting()).toEqual([
      ["initech", false],
      ["acme", true],
    ]);
    expect(
      (await edit(rig, { ...ACME, profile: { name: "Initech", account: sampleAccount(71) }, replaces: 0 }))
        .code,
    ).toBe("already_exists");

    expect((await dismissProposal(gateway, cast.caller("cleo"), impostor.id)).refused).toBe("forbidden");
    orThrow(await dismissProposal(gateway, cast.caller("ada"), impostor.id));
    expect((await bot.pay("1.00 EUR", { payee: "initech" })).status).not.toBe("executed");
    expect(await rig.balance()).toBe(100_000_000n);
    orThrow(
      await edit(rig, {
        ...ACME,
        id: "initech",
        profile: { name: "Initech", account: sampleAccount(70) },
        replaces: 0,
      }),
    );
    expect(await waiting()).toEqual([]);
    expect((await rig.settled((await bot.pay("2.00 EUR", { payee: "initech" })).id)).status).toBe("executed");
  });

  test("paging meets each payee once and in order of name, whether a filter keeps few or many", async () => {
    const rig = await openRig({ dialect });
    const many = Array.from({ length: 620 }, (_unused, place) => ({
      id: `p${place}`,
      name: `Payee ${place % 2 ? "odd" : "even"}`,
      account: sampleAccount(100 + place),
      groups: place % 10 ? ["most"] : ["few"],
    }));
    await setPayees(rig.cast, many);
    async function all(filter) {
      const { rows, next } = orThrow(await listRegister(rig.gateway, rig.cast.caller("cleo"), filter));
      return [...rows.map(({ id }) => id), ...(next ? await all({ ...filter, cursor: next }) : [])];
    }
    const idsOf = (keep) =>
      many
        .filter(keep)
        .map(({ id }) => id)
        .sort();
    expect((await all({ group: "few" })).sort()).toEqual(idsOf(({ groups }) => groups[0] === "few"));
    expect((await all({ group: "most", q: "EVEN" })).sort()).toEqual(
      idsOf(({ groups, name }) => groups[0] === "most" && name.endsWith("even")),
    );
    const everyone = await all({});
    expect(everyone).toHaveLength(622);
    const places = everyone.filter((id) => /^p\d/.test(id)).map((id) => id.slice(1) % 2);
    expect(places).toEqual([...Array(310).fill(0), ...Array(310).fill(1)]);
  });
});

test("only new bank details cancel a held payment, and an edit of an old version is refused", async () => {
  const rig = await openRig();
  const { id } = await (await rig.agent()).pay("500.00 EUR");
  const read = async () => orThrow(await readPayee(rig.gateway, rig.cast.caller("finn"), "acme"));
  const first = (await read()).version;

  orThrow(await edit(rig, { ...ACME, verification: "bank_letter", replaces: first }));
  await rig.advance(1000);
  expect((await rig.settled(id)).status).toBe("held");
  const moved = {
    ...ACME,
    profile: { ...ACME.profile, account: sampleAccount(3, "NL") },
    verification: "unverified",
  };
  expect((await edit(rig, { ...moved, replaces: first })).code).toBe("stale_change");
  orThrow(await edit(rig, { ...moved, replaces: (await read()).version }));
  await rig.advance(1000);
  expect((await rig.settled(id)).codes).toEqual(["payee_changed"]);

  const { versions, sharesWith } = await read();
  expect(versions.map(({ verification, newAccount }) => [verification, newAccount])).toEqual([
    ["unverified", true],
    ["bank_letter", false],
    ["call_back", false],
  ]);
  expect(sharesWith).toEqual(["globex"]);
});

test("both signers of an import are told that a new email cancels nothing, and its row is shown first", async () => {
  const { gateway, cast, ...rig } = await openRig();
  const { id } = await (await rig.agent()).pay("500.00 EUR");
  const rows = [
    `globex,Globex renamed,${sampleAccount(3, "NL").iban},`,
    `acme,${ACME.profile.name},${ACME.profile.account.iban},accounts@acme.example`,
  ];
  const previewOf = async (listed) =>
    orThrow(
      await previewPayeeImport(gateway, cast.caller("ada"), {
        file: new TextEncoder().encode(["Id,Name,IBAN,Email", ...listed].join("\n")),
        verification: "call_back",
        groups: [],
      }),
    );
  const cancelledFor = async (admin, { text }) =>
    (await effectsOfChange(gateway, cast.caller(admin), text)).cancels;
  expect((await cancelledFor("ada", (await previewOf([rows[0]])).draft)).intents).toBe(0);
  const { draft } = await previewOf(rows);
  for (const admin of ["ada", "ben"]) expect((await cancelledFor(admin, draft)).items).toEqual([]);
  const review = await reviewPayees(
    gateway,
    cast.caller("ben"),
    JSON.parse(draft.text).payees,
    draft.attachments,
  );
  expect(review).toMatchObject({ remailed: 1, rows: [{ after: { id: "acme" } }, {}] });

  for (const admin of ["ada", "ben"]) orThrow(await cast.signDraft(admin, draft));
  await rig.advance(1000);
  expect((await rig.settled(id)).status).toBe("held");
});
