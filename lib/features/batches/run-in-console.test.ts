import { expect, test } from "vitest";
import { newSalt } from "../../adapters/keys/salt";
import { proposeBatchAs, voteOnBatchAs } from "../../demo/batches";
import { payment } from "../../demo/scripted-agent";
import { BATCH_TYPE } from "../../kernel/batches/request";
import { orThrow } from "../../kernel/refusal";
import { openRig } from "../../testing/rig";
import { expectVerified } from "../../testing/verified";
import { readBatchDossier } from "./batch-dossier";
import { readBatch } from "./read-batch";
import { proposePaymentRun } from "./run-in-console";

const BARRED = { code: "segregation_of_duties" };
const someLines = () => [payment("main", "acme", "10.00 EUR", newSalt())];

async function withRuns() {
  const rig = await openRig();
  const { gateway, cast } = rig;
  const bot = await rig.agent();
  function upload(person, claims = { suppliedBy: person }) {
    const lines = JSON.stringify(someLines());
    const { grant, model } = bot;
    const signed = { jti: newSalt(), grant, model, lines: gateway.crypto.digest(lines), ...claims };
    return proposePaymentRun(gateway, cast.caller(person), { request: bot.sign(BATCH_TYPE, signed), lines });
  }
  return { ...rig, bot, upload };
}

test.each([{ suppliedBy: "cleo" }, {}])(
  "whoever uploads a run signed with %j does not approve it",
  async (claims) => {
    const rig = await withRuns();
    const { gateway, cast } = rig;
    const { id } = orThrow(await rig.upload("cleo", claims));
    const { lines } = await readBatch(gateway, { realm: gateway.id, agent: "bot" }, id);
    expect(await voteOnBatchAs(cast, "cleo", id)).toMatchObject(BARRED);
    expect(await cast.vote("cleo", lines[0].id)).toHaveProperty("refused");
    expect(await readBatchDossier(gateway, cast.caller("dev"), id)).toMatchObject({
      suppliedBy: "cleo",
      names: { cleo: "Cleo Placeholder" },
    });
    orThrow(await voteOnBatchAs(cast, "dev", id));
    expect((await rig.settled(lines[0].id)).status).toBe("executed");
    await expectVerified(gateway);
  },
);

test("a run cannot be put in another's name, in the console or through the API", async () => {
  const rig = await withRuns();
  expect((await rig.upload("cleo", { suppliedBy: "dev" })).code).toBe("wrong_supplier");
  for (const suppliedBy of ["cleo", "dev"])
    expect((await proposeBatchAs(rig.gateway, rig.bot, someLines(), { suppliedBy })).code).toBe(
      "wrong_supplier",
    );
});

test("whoever holds an agent's key approves only runs that others supplied, until the key is replaced", async () => {
  const rig = await withRuns();
  const { gateway, cast, bot } = rig;
  orThrow(await rig.upload("cleo"));
  const unnamed = orThrow(await proposeBatchAs(gateway, bot, someLines()));
  expect(await voteOnBatchAs(cast, "cleo", unnamed.id)).toMatchObject(BARRED);
  expect(await cast.vote("cleo", (await bot.pay("500.00 EUR")).id)).toMatchObject(BARRED);
  orThrow(await voteOnBatchAs(cast, "cleo", orThrow(await rig.upload("dev")).id));

  const signer = rig.keys("another key");
  const { name, owner, models } = gateway.peek().agents.get("bot");
  orThrow(await cast.change({ kind: "agent.update", id: "bot", name, owner, models, key: signer.publicKey }));
  const { id } = await rig
    .drive({ agent: "bot", grant: bot.grant, model: bot.model, signer })
    .pay("500.00 EUR");
  orThrow(await cast.vote("cleo", id));
  await expectVerified(gateway);
});
