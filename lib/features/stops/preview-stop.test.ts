import { expect, test } from "vitest";
import { newSalt } from "../../adapters/keys/salt";
import { proposeBatchAs } from "../../demo/batches";
import { payment } from "../../demo/scripted-agent";
import { attach } from "../../kernel/crypto/attachment";
import { orThrow } from "../../kernel/refusal";
import { stopSubject } from "../../kernel/stops/stop";
import { describeDatabases } from "../../testing/databases";
import { openRig } from "../../testing/rig";
import { readBatchDossier } from "../batches/batch-dossier";
import { PAGE_ROWS } from "../evidence/browse-log";
import { readDossier } from "../queue/dossier";
import { previewStop } from "./preview-stop";
import { stop } from "./stop";

describeDatabases("stopping what a filter shows", (dialect) => {
  test("covers all of its pages and nothing later, and each line says who stopped it and why", async () => {
    const rig = await openRig({ dialect });
    const { gateway, cast } = rig;
    const [bot, cleo] = [await rig.agent(), cast.caller("cleo")];
    const count = 2 * PAGE_ROWS + 1;
    const lines = Array.from({ length: count }, (_unused, line) =>
      payment("main", "acme", "1.00 EUR", `B-${line}`),
    );
    const batch = orThrow(await proposeBatchAs(gateway, bot, lines));
    const elsewhere = await bot.pay("500.00 EUR", { payee: "globex" });
    await rig.settled((await bot.pay("5.00 EUR")).id);

    const { items, claim, stops } = orThrow(
      await previewStop(gateway, cleo, { filter: { payee: "acme", cursor: "1" } }),
    );
    expect(stops).toMatchObject({ intents: count, totals: [`${count}.00 EUR`] });
    const later = await bot.pay("600.00 EUR");
    const note = { salt: newSalt(), text: "Wrong file" };
    const subject = stopSubject(gateway.crypto, items, attach(gateway.crypto, note.salt, note.text).digest);
    orThrow(await stop(gateway, cleo, { items, note, signature: cast.sign("cleo", { ...claim, subject }) }));
    await rig.advance(1000);

    const signed = { person: "cleo", note: "Wrong file" };
    expect(await readDossier(gateway, cleo, batch.lines[0].id)).toMatchObject({
      status: "cancelled",
      stop: signed,
      mayStop: false,
    });
    expect((await readBatchDossier(gateway, cleo, batch.id)).timeline).toMatchObject([signed]);
    for (const { id } of [elsewhere, later])
      expect(await readDossier(gateway, cleo, id)).toMatchObject({
        status: "held",
        stop: undefined,
        mayStop: true,
      });
  });
});

test("a filter that cannot be read stops nothing, and an auditor is offered no stop", async () => {
  const { gateway, cast, agent } = await openRig();
  const { id } = await (await agent()).pay("500.00 EUR");
  expect((await previewStop(gateway, cast.caller("ada"), { filter: { min: "lots" } })).code).toBe(
    "invalid_amount",
  );
  expect((await previewStop(gateway, cast.caller("ada"), { filter: "all" })).refused).toBe("invalid");
  expect((await previewStop(gateway, cast.caller("finn"), { filter: {} })).code).toBe("wrong_role");
  expect((await readDossier(gateway, cast.caller("finn"), id)).mayStop).toBe(false);
});
