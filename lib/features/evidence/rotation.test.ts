import { text } from "node:stream/consumers";
import { expect, test, vi } from "vitest";
import { softwareSigner } from "../../adapters/keys/software-key";
import { startWitness } from "../../adapters/witness/testing/witness";
import { readCopy } from "../../demo/tampering/copy";
import { endorsementLine } from "../../formats/tlog/endorsement";
import { logVkeys } from "../../kernel/evidence/log-origin";
import { NO_WITNESSING } from "../../kernel/evidence/witnessing";
import { orThrow } from "../../kernel/refusal";
import { signNote, vkeyOf } from "../../kernel/tlog/note";
import { describeDatabases } from "../../testing/databases";
import { openRig } from "../../testing/rig";
import { codesOf, playPayments, witnessedRig } from "../../verify/testing/small-log";
import { trustOf } from "../../verify/trust";
import { exportEvidence, parseExport } from "./export";
import { witnessesNeeding } from "./key-followers";
import { entryReceipt } from "./receipts";
import { witnessRound } from "./witnessing";

const ALL_TIME = { of: "period", from: 0, to: 8.64e15 };

async function rotate({ gateway, cast }, name) {
  const [old] = gateway.peek().logKeys;
  orThrow(await cast.change({ kind: "key.rotate", use: "log", key: gateway.keyring.ensure(name).publicKey }));
  return old;
}

describeDatabases("rotating the log key", (dialect) => {
  test("a trust file from any time verifies the parts and receipts of any time", async () => {
    const rig = await witnessedRig({ dialect });
    const { gateway, cast, bot, verify } = rig;
    const { crypto, keyring } = gateway;
    const [trusts, evidence] = [[], []];
    const options = { beforeCheckpoint: () => witnessRound(gateway).then(() => witnessRound(gateway)) };
    async function keep() {
      const { id } = await bot.pay(`${trusts.length + 1}.00 EUR`);
      trusts.push(trustOf(crypto, gateway.peek()));
      await options.beforeCheckpoint();
      evidence.push(orThrow(await entryReceipt(gateway, cast.caller("finn"), "1")));
      for (const query of [{ intent: id }, { from: "2020-01-01" }])
        evidence.push(await text(orThrow(await exportEvidence(gateway, parseExport(query), options)).text));
    }
    await keep();
    for (const name of ["second", "third"]) {
      orThrow(await cast.change({ kind: "key.retire", key: await rotate(rig, name) }));
      await keep();
    }
    // The retired keys are destroyed.
    const [[present], find] = [gateway.peek().logKeys, keyring.find];
    const gone = new Set(
      [keyring.ensure("log"), keyring.ensure("second")].map(({ publicKey }) => publicKey.x),
    );
    expect(gone.has(gateway.peek().identity.foundingLogKey.x) && !gone.has(present.x)).toBe(true);
    vi.spyOn(keyring, "find").mockImplementation((key) => (gone.has(key.x) ? undefined : find(key)));
    await keep();
    for (const trust of trusts)
      for (const each of evidence) expect(codesOf(await verify(each, { trust }))).toEqual(["partial_bundle"]);

    const [trust] = trusts;
    const receipt = evidence.at(-3);
    const bare = receipt.replace(/^— procura-log-key.*\n/gm, "");
    expect(codesOf(await verify(bare, { trust }))).toEqual(["unknown_log_key", "partial_bundle"]);
    expect((await verify(bare, { trust: { ...trust, quorum: 0 } })).verdict).toBe("invalid");

    const stranger = softwareSigner();
    const [proof, checkpoint] = receipt.split("\n\n");
    const forged = (by, genesis) =>
      `${proof}\n\n${signNote(crypto, `${checkpoint}\n`, trust.origin, [stranger])}` +
      endorsementLine(crypto, genesis, vkeyOf(crypto, trust.origin, stranger.publicKey), by);
    const claimsPinned = { publicKey: gateway.peek().identity.foundingLogKey, sign: stranger.sign };
    for (const [by, genesis] of [
      [stranger, trust.genesis],
      [claimsPinned, trust.genesis],
      [keyring.ensure("log"), "another realm"],
    ])
      expect(codesOf(await verify(forged(by, genesis), { trust }))).toContain("bad_checkpoint_signature");
  });
});

test("a witness that follows only the old key is named before that is retired", async () => {
  const rig = await openRig();
  const { gateway, cast, clock } = rig;
  const logs = logVkeys(gateway.crypto, gateway.peek());
  const { address } = await startWitness({ logs, nowMs: () => clock.now });
  orThrow(await cast.change({ kind: "witnessing.set", ...NO_WITNESSING, witnesses: [address], quorum: 1 }));
  await witnessRound(gateway);
  const old = await rotate(rig, "second");
  expect(await witnessesNeeding(gateway, old)).toMatchObject([{ name: "witness.example/test" }]);
  expect(await witnessesNeeding(gateway, gateway.peek().logKeys[1])).toEqual([]);
  logs.push(logVkeys(gateway.crypto, gateway.peek())[1]);
  clock.now += 60_000;
  expect(await witnessesNeeding(gateway, old)).toEqual([]);
});

test("a broken link names the entry that was changed", async () => {
  const rig = await witnessedRig();
  await playPayments(rig);
  const [whole, part] = [await rig.bundle(), await rig.bundle({ part: ALL_TIME })];
  const { length } = readCopy(part).lines;
  async function blamed(bundle, index, change) {
    const lines = bundle.split("\n");
    const line = JSON.parse(lines[index + 1]);
    lines[index + 1] = JSON.stringify({
      ...line,
      entry: JSON.stringify({ ...JSON.parse(line.entry), ...change }),
    });
    const { findings } = await rig.verify(lines.join("\n"));
    return findings.find(({ check }) => check === "chain" || check === "inclusion").index;
  }
  for (const change of [{ type: "other" }, { prev: "other" }]) {
    for (let index = 0; index < length; index++) expect(await blamed(part, index, change)).toBe(index);
    expect(await blamed(whole, 5, change)).toBe(5);
  }
  const { findings } = await rig.verify(part.split("\n").toSpliced(6, 1).join("\n"));
  expect(findings[0]).toMatchObject({ index: 5, code: "chain_broken" });
});
