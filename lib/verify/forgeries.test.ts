import { expect, test } from "vitest";
import { readCopy, reseal, writeCopy } from "../demo/tampering/copy";
import { forgerAt } from "../demo/tampering/forger";
import { TAMPERINGS, tamperWith } from "../demo/tampering/tamperings";
import { tamperingTrial } from "../demo/tampering/trial";
import { orThrow } from "../kernel/refusal";
import { openRig } from "../testing/rig";
import { bundleOf } from "../testing/verified";
import { codesOf, playPayments, witnessedRig } from "./testing/small-log";

// The verdict, the first finding's code, and the type of the genuine entry that stood where it points.
const CAUGHT_AS = {
  edit: ["invalid", "wrong_decision", "intent.decided"],
  remove: ["invalid", "out_of_order", "intent.decided"],
  reorder: ["invalid", "out_of_order", "intent.decided"],
  truncate: ["invalid", "truncated", "intent.voted"],
  reword: ["invalid", "attachment_altered", "intent.decided"],
  withhold: ["invalid", "attachment_missing", "intent.decided"],
  "own-key": ["invalid", "bad_checkpoint_signature", undefined],
  rollback: ["incomplete", "too_few_cosignatures", undefined],
  fork: ["incomplete", "too_few_cosignatures", undefined],
  overspend: ["invalid", "wrong_decision", "intent.decided"],
  "missing-vote": ["invalid", "not_ready", "intent.voted"],
  "invented-approver": ["invalid", "unknown_signer", "intent.voted"],
  "double-spend": ["invalid", "token_not_spendable", "intent.settled"],
  "widened-grant": ["invalid", "bad_signature", "change.proposed"],
  "false-fact": ["invalid", "wrong_decision", "intent.decided"],
  "false-request": ["invalid", "wrong_decision", "intent.decided"],
  "replayed-signature": ["invalid", "signature_replayed", "group.set"],
  "shifted-clock": ["invalid", "clock_ahead", undefined],
  unchanged: ["valid", undefined, undefined],
};

test("each tampering is caught at its entry, and the same log signed again is valid", async () => {
  const rig = await witnessedRig();
  await playPayments(rig);
  const bundle = await rig.bundle();
  const { lines } = readCopy(bundle);
  const caught = {};
  for (const [name, tampering] of Object.entries(TAMPERINGS)) {
    const { verdict, findings } = await rig.verify(tamperWith(bundle, tampering, forgerAt(rig.gateway)));
    const found = findings.find(({ severity }) => severity === verdict);
    caught[name] = [verdict, found?.code, lines[found?.index]?.entry.type];
    if (name === "overspend") expect(found.rule).toBe("limit_exceeded");
    if (name === "false-fact") expect(found.rule).toBe("outcome.findings.payments");
  }
  expect(caught).toEqual(CAUGHT_AS);
});

test("a forgery that the rules would accept still needs the agent's, the approver's and the token's signature", async () => {
  const rig = await witnessedRig();
  await playPayments(rig);
  const bundle = await rig.bundle();
  const flip = (signature) => (signature[0] === "A" ? "B" : "A") + signature.slice(1);

  async function forge(type, edit) {
    const copy = readCopy(bundle);
    const line = copy.lines.find(({ entry }) => entry.type === type);
    edit(line.entry.command, line);
    reseal(copy, forgerAt(rig.gateway));
    const { findings, checks } = await rig.verify(writeCopy(copy));
    expect(findings[0].index).toBe(line.entry.index);
    expect(checks.decisions).toBe("not_checked");
    return findings[0].code;
  }

  expect(await forge("token.spent", (command) => (command.signature = flip(command.signature)))).toBe(
    "bad_signature",
  );
  expect(
    await forge("intent.voted", ({ signature }) => (signature.signature = flip(signature.signature))),
  ).toBe("bad_signature");
  expect(await forge("intent.decided", ({ action }) => (action.params.amount = "81.00 EUR"))).toBe(
    "not_as_signed",
  );
  const unsigned = ({ source }, { attachments }) => {
    const content = attachments[source.envelope].replace(/[^.]+$/, flip);
    attachments[(source.envelope = rig.gateway.crypto.digest(content))] = content;
  };
  expect(await forge("intent.decided", unsigned)).toBe("bad_signature");
});

test("a gateway that spent on a clock set back, to use an expired grant, is not valid", async () => {
  const rig = await witnessedRig();
  expect(await rig.bot.pay("10.00 EUR")).toMatchObject({ status: "executed" });
  const copy = readCopy(await bundleOf(rig.gateway));
  // By the witness's clock the grant ran out the day before.
  rig.clock.now += 31 * 86_400_000;
  reseal(copy, forgerAt(rig.gateway));
  const report = await rig.verify(writeCopy(copy));
  expect([report.verdict, codesOf(report)]).toEqual(["incomplete", ["witnessed_late"]]);
});

test("a fork or a rollback that a witness cosigned is shown by a checkpoint seen earlier", async () => {
  const rig = await witnessedRig();
  await playPayments(rig);
  const bundle = await rig.bundle();
  const cosigned = (name) =>
    tamperWith(
      bundle,
      { ...TAMPERINGS[name], holds: "the log key and a cosignature" },
      forgerAt(rig.gateway),
    );
  const latest = [readCopy(bundle).checkpoint];
  expect(codesOf(await rig.verify(cosigned("rollback"), { latest }))).toEqual(["later_checkpoint"]);
  const forked = await rig.verify(bundle, { latest: [readCopy(cosigned("fork")).checkpoint] });
  expect([forked.verdict, codesOf(forked)]).toEqual(["invalid", ["fork"]]);
});

test("a bundle that brings its own keys and a matching root is not valid", async () => {
  const [rig, other] = [await witnessedRig(), await openRig()];
  orThrow(await (await other.agent()).pay("10.00 EUR"));
  const report = await rig.verify(await bundleOf(other.gateway), { trust: { quorum: 0 } });
  expect([report.verdict, codesOf(report)]).toEqual(["invalid", ["wrong_genesis"]]);
});

test("no random edit, removal, reordering, truncation, fork or rollback is valid", async () => {
  const rig = await witnessedRig();
  const bundles = [await rig.bundle()];
  await playPayments(rig);
  bundles.push(await rig.bundle());
  const tallies = await tamperingTrial(rig.gateway, bundles, 500, "slice");
  expect(tallies.size).toBe(22);
  expect([...tallies].filter(([, { valid }]) => valid > 0)).toEqual([]);
});
