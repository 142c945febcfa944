import { once } from "node:events";
import { text } from "node:stream/consumers";
import { SMTPServer } from "smtp-server";
import { expect, onTestFinished, test, vi } from "vitest";
import { addPerson } from "../../demo/set-up";
import { alertsInMemory, QUIET_MS } from "../../engine/alerts";
import { startDispatcher } from "../../engine/dispatcher";
import { orThrow } from "../../kernel/refusal";
import { openRig } from "../../testing/rig";
import { localWitnessing } from "../evidence/local-witness";
import { startDelivery } from "./deliver";
import { startAlerts } from "./send-alerts";
import { alertHook } from "./testing/alert-hook";

test("a fault is news once, and again only after an hour without it", () => {
  let elapsed = 0;
  const alerts = alertsInMemory(() => elapsed);
  const ids = [0, QUIET_MS - 1, QUIET_MS - 1, QUIET_MS].map((ms) => {
    elapsed += ms;
    alerts.raise({ type: "fault", title: "A fault", realm: "main" });
    return alerts.current("main")[0].id;
  });
  expect(ids.map((id) => id === ids[0])).toEqual([true, true, true, false]);
  expect(alerts.current("other")).toEqual([]);
});

test("with the database gone, admins hear of it once by email and by webhook, which is retried", async () => {
  const rig = await openRig({ services: [] });
  const [bot, hook] = [await rig.agent(), await alertHook(rig)];
  const mails = [];
  const smtp = new SMTPServer({
    disabledCommands: ["STARTTLS", "AUTH"],
    disableReverseLookup: true,
    onData: (stream, _session, done) => text(stream).then((raw) => mails.push(raw) && done()),
  });
  await once(smtp.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => smtp.close());
  await addPerson(rig.cast, "eva", { name: "Eva", email: "eva@bank.example" }, ["admin"]);
  const relay = { server: `smtp://127.0.0.1:${smtp.server.address().port}`, from: "procura@bank.example" };
  const channel = {
    id: "mail",
    type: "email",
    topics: ["alerts"],
    console: "http://localhost:3000",
    ...relay,
  };
  orThrow(await rig.cast.change({ kind: "channel.set", channel }));

  const gateway = await rig.open();
  await gateway.sealer();
  const service = startAlerts(gateway);
  await service.ready;
  for (const table of ["Realm", "Profile", "Outbox"])
    await gateway.store.write(({ db }) => db.$executeRawUnsafe(`DROP TABLE "${table}"`));
  hook.status = 503;
  for (const _ of [1, 2, 3]) expect((await bot.via(gateway).pay("1.00 EUR")).code).toBe("commit_failed");
  await hook.heard("database.failed");
  hook.status = 200;
  await vi.waitUntil(() => ((rig.clock.now += 5000), hook.events.length > 1), { timeout: 20_000 });
  await service.stop();
  expect(hook.events.map(({ id }) => id)).toEqual(Array(2).fill(hook.events[0].id));
  expect(mails).toEqual([expect.stringContaining("The database failed")]);
});

test("admins hear of an unknown outcome and of a log that has diverged", async () => {
  const connectors = { sandbox: { execute: () => Promise.reject(new Error("The line went dead")) } };
  const rig = await openRig({ connectors, services: [startDispatcher, startDelivery] });
  const [bot, hook] = [await rig.agent(), await alertHook(rig)];
  const { id } = await bot.pay("1.00 EUR");
  expect(await hook.heard("outcome.unknown")).toMatchObject([{ data: { id } }]);
  const witnessing = localWitnessing(rig.gateway);
  orThrow(await rig.cast.change({ kind: "witnessing.set", ...witnessing }));
  const [{ vkey }] = witnessing.witnesses;
  orThrow(await rig.gateway.submit({ command: { kind: "log.diverge", witness: vkey } }));
  expect(await hook.heard("log.diverged")).toHaveLength(1);
});
