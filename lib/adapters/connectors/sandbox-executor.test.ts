import { join } from "node:path";
import Database from "better-sqlite3";
import { expect, test, vi } from "vitest";
import { generateKey, publicKeyOf } from "../../sdk/keys";
import { startServing } from "../../sdk/testing/programs";
import { codesOf, openServedRig, pay, relayTo } from "../../sdk/testing/served";
import { expectVerified } from "../../testing/verified";
import { writeJsonFile } from "../store/json-file";

test("the sandbox bank in its own process never pays twice or fails falsely, when down, slow or cut off", async () => {
  const rig = await openServedRig();
  const [file, data, key] = [join(rig.folder, "bank.json"), join(rig.folder, "bank"), await generateKey()];
  let bank;
  let fault = () => undefined;
  const startBank = async () =>
    (bank = await startServing(["sandbox-bank", "--executor", file, "--data", data, "--port", "0"]));
  const toGateway = await relayTo(
    () => rig.url,
    (path) => fault(path),
  );
  const toBank = await relayTo(
    () => bank?.url,
    () => !bank && "request",
  );
  writeJsonFile(file, { url: toGateway, aud: rig.aud, id: "bank", key });
  await rig.route({ type: "executor", id: "bank", url: toBank, key: publicKeyOf(key) });
  const { agent } = await rig.enrol();
  const propose = async (amount, reference) => {
    void agent.propose(pay(amount, reference), { idempotencyKey: reference }).catch(() => undefined);
    return (
      await vi.waitUntil(async () => (await agent.intents({ idempotencyKey: reference })).items[0], 30_000)
    ).id;
  };
  /** Keeps back the bank's report of what it has paid, and resolves once it tries to make one. */
  const holdSettlement = (until) =>
    new Promise((reached) => (fault = (path) => path.endsWith("settle") && (reached(), until)));

  const neverDelivered = await propose("1.00 EUR", "down for good");
  await rig.advance(60_000);
  expect(codesOf(await agent.wait(neverDelivered))).toEqual(["token_expired"]);

  const deliveredLate = await propose("2.00 EUR", "down for a while");
  await startBank();
  expect(await agent.wait(deliveredLate)).toMatchObject({ status: "executed", settlement: "booked" });

  let release;
  let paid = holdSettlement(new Promise((resolve) => (release = resolve)));
  const slow = await propose("4.00 EUR", "slow");
  await paid;
  await rig.advance(20_000);
  expect((await agent.wait(slow, { since: "executing" })).status).toBe("unknown");
  release();
  expect((await agent.wait(slow)).status).toBe("executed");

  paid = holdSettlement("request");
  const cutOff = await propose("8.00 EUR", "cut off");
  await paid;
  await bank.kill();
  await rig.advance(20_000);
  expect((await agent.wait(cutOff, { since: "executing" })).status).toBe("unknown");
  fault = () => undefined;
  await startBank();
  const found = await agent.wait(cutOff);
  expect([found.status, ...codesOf(found)]).toEqual(["executed", "outcome_resolved"]);

  const ledger = new Database(join(data, "bank.db"), { readonly: true });
  const amounts = ledger
    .prepare("SELECT amountMinor FROM SandboxTransfer WHERE debit = 'main' ORDER BY 1")
    .pluck()
    .all();
  ledger.close();
  expect(amounts).toEqual([200, 400, 800]);
  await expectVerified(rig.gateway);
}, 120_000);
