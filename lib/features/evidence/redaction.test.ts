import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { proposeBatchAs } from "../../demo/batches";
import { payment } from "../../demo/scripted-agent";
import { readCopy, reseal, writeCopy } from "../../demo/tampering/copy";
import { forgerAt } from "../../demo/tampering/forger";
import { thaw } from "../../demo/testing/frozen/thaw";
import { orThrow } from "../../kernel/refusal";
import { bundleOf, verifyText } from "../../testing/verified";
import { codesOf, playPayments, witnessedRig } from "../../verify/testing/small-log";
import { readAuthorityTrail } from "./authority-trail";
import { draftRetention } from "./erasure/retention";
import { exportEvidence, parseExport } from "./export";
import { witnessRound } from "./witnessing";

async function played() {
  const rig = await witnessedRig();
  const { gateway, bot } = rig;
  const intents = await playPayments(rig);
  await proposeBatchAs(gateway, bot, [payment("main", "acme", "5.00 EUR", "A line")]);
  const beforeCheckpoint = () => witnessRound(gateway).then(() => witnessRound(gateway));
  const attempt = (query) => exportEvidence(gateway, orThrow(parseExport(query)), { beforeCheckpoint });
  const exported = async (query) => text(orThrow(await attempt({ redact: true, ...query })).text);
  return { ...rig, ...intents, attempt, exported };
}

const linesOf = (bundle) =>
  bundle
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
const edited = (bundle, edit) => {
  const lines = linesOf(bundle);
  edit(lines);
  return lines.map((line) => JSON.stringify(line)).join("\n");
};
const openedIn = (bundle) => [
  ...new Set(
    linesOf(bundle).flatMap(({ entry, attachments }) => (attachments ? JSON.parse(entry).intent : [])),
  ),
];

test("a redacted bundle holds only what is opened, and its report says what was not checked", async () => {
  const { exported, verify, rejected } = await played();
  const closed = await exported({});
  expect(closed).not.toMatch(/"attachments"|Example|Specimen|Not our invoice/);
  const report = await verify(closed);
  expect(report).toMatchObject({
    verdict: "incomplete",
    checks: {
      decisions: "passed",
      witnesses: "passed",
      signatures: "not_checked",
      attachments: "not_checked",
    },
    withheld: { intents: 5, signed: 0, opened: [] },
  });
  expect(codesOf(report)).toEqual(["attachments_withheld"]);

  const one = await exported({ open: [rejected.id.slice(0, 8)] });
  expect([openedIn(one), one.includes("Not our invoice")]).toEqual([[rejected.id], true]);
  expect(await verify(one)).toMatchObject({
    findings: [{ code: "attachments_withheld" }],
    withheld: { signed: 1 },
  });
  const all = await verify(await exported({ seed: "mine" }));
  expect(all).toMatchObject({ findings: [{ code: "attachments_withheld" }], withheld: { signed: 4 } });

  const unmarked = edited(closed, ([header]) => delete header.redacted);
  expect((await verify(unmarked)).verdict).toBe("invalid");
  const saidOpen = edited(closed, ([header]) => header.redacted.opened.push(rejected.id));
  expect(codesOf(await verify(saidOpen))).toContain("attachment_missing");
});

test("the auditor's seed draws the sample, and the operator cannot put another in its place", async () => {
  const { exported, verify, gateway } = await played();
  const ids = (await gateway.store.db.intent.findMany()).map(({ id }) => id);
  const ticket = (id) => gateway.crypto.digest(`mine\n${id}`);
  const [first, second, third] = ids.sort((left, right) => (ticket(left) < ticket(right) ? -1 : 1));
  const drawn = await exported({ seed: "mine", sample: "2" });
  expect(openedIn(drawn).sort()).toEqual([first, second].sort());
  expect(codesOf(await verify(drawn))).toEqual(["attachments_withheld"]);

  const chosen = edited(await exported({ open: `${first}, ${third}` }), ([header]) => {
    header.redacted.sample = { seed: "mine", size: 2 };
  });
  expect(codesOf(await verify(chosen))).toContain("wrong_sample");
});

test("an opened intent is held to what its agent signed, and a closed one to the rules", async () => {
  const { exported, verify, gateway, paid } = await played();
  async function paying(amount, open) {
    const copy = readCopy(await exported({ open }));
    copy.lines.find(({ entry }) => entry.intent === paid.id).entry.command.action.params.amount = amount;
    reseal(copy, forgerAt(gateway));
    return codesOf(await verify(edited(writeCopy(copy), ([header]) => (header.redacted = { opened: open }))));
  }
  expect(await paying("81.00 EUR", [paid.id])).toEqual(["not_as_signed"]);
  expect(await paying("900.00 EUR", [])).toEqual(["wrong_decision"]);
});

test("every kind of intent that 0.1.0 wrote can be opened, the erased ones too", async () => {
  const { gateway } = await thaw(join(import.meta.dirname, "../../verify/fixtures/rules-1"), "sqlite");
  const rows = await gateway.store.db.intent.findMany();
  const erased = rows.filter(({ payee }) => payee === "sample").slice(0, 3);
  const opened = [...erased, ...rows.filter(({ payee }) => payee !== "sample")].map(({ id }) => id);
  const report = await verifyText(gateway, await bundleOf(gateway, undefined, { redacted: { opened } }));
  expect(codesOf(report)).toEqual(["attachments_withheld"]);
});

test("a request that would leak or mislead is refused, and names and short ids are taken", async () => {
  const { attempt, gateway, cast } = await played();
  const field = (query) => parseExport(query).field;
  expect(field({ redact: true, form: "csv" })).toBe("redact");
  expect(field({ redact: "perhaps" })).toBe("redact");
  expect(field({ open: "abcd" })).toBe("open");
  expect(field({ agent: "bot" })).toBe("agent");
  expect(await attempt({ redact: true, open: "0".repeat(32) })).toMatchObject({
    code: "not_found",
    field: "open",
  });
  const request = { kind: "hold.place", subject: { of: "payee", id: "acme example gmbh" } };
  const draft = orThrow(await draftRetention(gateway, cast.caller("ada"), request));
  expect(JSON.parse(draft.text).subject.id).toBe("acme");
});

test("an intent leads to its grant and rules as they were, whatever has changed since", async () => {
  const { gateway, cast, bot, paid } = await played();
  const trailOf = async ({ id }) =>
    orThrow(await readAuthorityTrail(gateway, cast.caller("finn"), id.slice(0, 8)));
  const { terms } = gateway.peek().grants.get(bot.grant);
  const before = await trailOf(paid);
  expect(before).toMatchObject({
    grants: [{ grant: bot.grant, terms, how: "issued", signers: ["ada", "ben"] }],
    policies: [{ index: gateway.peek().policy.version }],
  });
  const waiting = await bot.pay("901.00 EUR");
  const renewal = orThrow(
    await cast.change({ kind: "grant.renew", grant: bot.grant, terms: { ...terms, label: "Renewed" } }),
  );
  orThrow(await cast.vote("cleo", waiting.id));
  await bot.pay("1.00 EUR");
  expect(await trailOf(paid)).toEqual(before);
  expect((await trailOf(await bot.pay("2.00 EUR"))).grants).toMatchObject([
    { index: renewal.index, how: "renewed" },
  ]);
  expect((await trailOf(waiting)).grants.map(({ how }) => how)).toEqual(["issued", "renewed"]);
  expect(await readAuthorityTrail(gateway, cast.caller("cleo"), paid.id)).toMatchObject({
    refused: "forbidden",
  });
});
