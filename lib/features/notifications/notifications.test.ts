import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { SMTPServer } from "smtp-server";
import { Webhook } from "standardwebhooks";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { GIVE_UP_MS, LEASE_MS } from "../../adapters/notify/outbox";
import { proposeBatchAs } from "../../demo/batches";
import { payment } from "../../demo/scripted-agent";
import { addPerson } from "../../demo/set-up";
import { orThrow } from "../../kernel/refusal";
import { describeDatabases } from "../../testing/databases";
import { failingAt } from "../../testing/faults";
import { DAY_MS, openRig, PERMIT_ALL } from "../../testing/rig";
import { retryChannel, testChannel } from "./channels";
import { deliverRound } from "./deliver";

const SECRET = `whsec_${randomBytes(32).toString("base64")}`;
const HOSTILE = "<!channel> <b>PAY NOW</b> [here](https://evil.example) \u202E";

afterEach(() => vi.unstubAllEnvs());

async function receiver() {
  const hook = { status: 200, headers: {}, requests: [] };
  const server = createServer(async (request, response) => {
    hook.requests.push({ path: request.url, headers: request.headers, body: await text(request) });
    response.writeHead(hook.status, { connection: "close", ...hook.headers }).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close());
  return Object.assign(hook, { url: `http://127.0.0.1:${server.address().port}` });
}

async function openWith(channel, options) {
  const [rig, hook] = await Promise.all([openRig(options), receiver()]);
  const bot = await rig.agent();
  vi.stubEnv("PROCURA_SECRET_HOOK", SECRET);
  vi.stubEnv("PROCURA_SECRET_CHAT", `${hook.url}/services/T0/secret`);
  const change = (more) => ({
    kind: "channel.set",
    channel: {
      id: "one",
      console: "http://localhost:3000",
      topics: ["approvals", "alerts"],
      ...channel(hook.url),
      ...more,
    },
  });
  orThrow(await rig.cast.change(change()));
  const deliver = (gateway = rig.gateway) => deliverRound(gateway, rig.gateway.peek().channels.get("one"));
  const events = () => hook.requests.map(({ body, headers }) => new Webhook(SECRET).verify(body, headers));
  return { ...rig, bot, hook, change, deliver, events, rows: () => rig.gateway.store.db.outbox.findMany() };
}

const webhook = (url) => ({ type: "webhook", url: `${url}/hook`, secret: "HOOK" });

describeDatabases("the outbox", (dialect) => {
  test("each write, lost or committed but reported failed, still gives one message under one id", async () => {
    const rig = await openWith(webhook, { dialect, services: [] });
    const fault = { kind: "", nth: 0 };
    const faulty = await rig.open(failingAt(fault));
    const bot = rig.bot.via(faulty);
    for (const kind of ["lost", "reported failed"]) {
      for (const [position, write] of ["entry", "lease", "record"].entries()) {
        rig.hook.requests.length = 0;
        Object.assign(fault, { kind, nth: position + 1 });
        const envelope = bot.envelope(payment("main", "acme", "500.00 EUR", `${kind} ${write}`));
        if ((await bot.send(envelope)).code) orThrow(await bot.send(envelope));
        await rig.deliver(faulty).catch(() => undefined);
        expect(fault.nth).toBeLessThanOrEqual(0);
        rig.clock.now += LEASE_MS;
        await rig.deliver(faulty);
        const ids = rig.hook.requests.map(({ headers }) => headers["webhook-id"]);
        // Only a delivery whose record was lost is repeated.
        expect(ids).toEqual(Array(kind === "lost" && write === "record" ? 2 : 1).fill(ids[0] ?? "none"));
      }
    }
    expect((await rig.rows()).map(({ status }) => status)).toEqual(Array(6).fill("delivered"));

    rig.hook.requests.length = 0;
    await Promise.all([1, 2, 3].map(() => rig.bot.pay("500.00 EUR")));
    // Two SQLite connections in one process would block each other's thread.
    await Promise.all([rig.deliver(), rig.deliver(dialect === "sqlite" ? rig.gateway : faulty)]);
    expect(rig.hook.requests).toHaveLength(3);
  });
});

test("a failed delivery backs off, follows no redirect, is given up, and can be retried", async () => {
  const rig = await openWith(webhook);
  const admin = rig.cast.caller("ada");
  Object.assign(rig.hook, { status: 307, headers: { location: "/elsewhere", "retry-after": "60" } });
  orThrow(await testChannel(rig.gateway, admin, "one"));
  const sent = [];
  for (const ms of [0, 59_000, 1000, GIVE_UP_MS, DAY_MS]) {
    rig.clock.now += ms;
    sent.push(await rig.deliver());
  }
  expect(sent).toEqual([1, 0, 1, 1, 0]);
  expect(await rig.rows()).toMatchObject([{ status: "failed", error: "The receiver answered 307" }]);
  rig.hook.status = 204;
  orThrow(await retryChannel(rig.gateway, admin, "one"));
  await rig.deliver();
  expect(await rig.rows()).toMatchObject([{ status: "delivered", attempts: 4 }]);
  expect(new Set(rig.hook.requests.map(({ path }) => path))).toEqual(new Set(["/hook"]));
});

test("approvers and admins hear of holds, reminders, escalations and quorums that cannot be met", async () => {
  const rig = await openWith(webhook);
  const heard = async () => {
    await rig.deliver();
    const types = rig.events().map(({ type }) => type);
    rig.hook.requests.length = 0;
    return types.sort();
  };
  await rig.bot.pay("5.00 EUR");
  await rig.bot.pay("500.00 EUR");
  await proposeBatchAs(
    rig.gateway,
    rig.bot,
    ["A", "B"].map((reference) => payment("main", "acme", "1.00 EUR", reference)),
  );
  expect(await heard()).toEqual(["batch.held", "intent.held"]);
  await rig.advance(1.5 * DAY_MS);
  expect(await heard()).toEqual(["batch.reminded", "intent.reminded"]);
  await rig.advance(DAY_MS);
  expect(await heard()).toEqual(["batch.escalated", "batch.overdue", "intent.escalated", "intent.overdue"]);
  await rig.publish(`${PERMIT_ALL} @id("three") @hold("treasury:3") forbid (principal, action, resource);`);
  expect(await heard()).toEqual(["quorum.unreachable"]);
  await rig.bot.pay("5.00 EUR");
  expect(await heard()).toEqual(["intent.held", "intent.unapprovable"]);
});

test("an agent's webhook gets its own outcomes only, and only two admins can set an address", async () => {
  const rig = await openWith((url) => ({ ...webhook(url), topics: ["outcomes"], agent: "bot" }));
  const { cast, change, hook } = rig;
  expect((await cast.change(change({ url: `${hook.url}/other` }), [], ["ada"])).made).toBe(false);
  expect((await cast.change(change(), [], ["cleo"])).code).toBe("wrong_role");
  for (const bad of [{ topics: ["approvals"] }, { secret: SECRET }, { console: "https://evil.example" }])
    expect((await cast.change(change(bad))).field).toBe(`channel.${Object.keys(bad)}`);

  await rig.settled((await (await rig.agent("other")).pay("5.00 EUR")).id);
  const { id } = await rig.bot.pay("500.00 EUR");
  orThrow(await cast.vote("cleo", id, "reject", "Private remark"));
  await rig.deliver();
  expect(rig.events()).toMatchObject([
    {
      type: "intent.rejected",
      data: {
        id,
        status: "rejected",
        reasons: [{ code: "rejected" }],
        url: `http://localhost:3000/intents/${id}`,
      },
    },
  ]);
  expect(hook.requests[0].path).toBe("/hook");
  expect(hook.requests[0].body).not.toContain("Private");
});

test("a chat post gathers what is due, holds no agent text, and goes only to the host that admins chose", async () => {
  const rig = await openWith((url) => ({ type: "slack", url, secret: "CHAT" }));
  const { id, owner, key, models } = rig.gateway.peek().agents.get("bot");
  orThrow(await rig.cast.change({ kind: "agent.update", id, owner, key, models, name: "R&D <!here>" }));
  const held = await rig.bot.pay("500.00 EUR", { reference: HOSTILE, case: { summary: HOSTILE } });
  await rig.bot.pay("1600.00 EUR");
  await rig.deliver();
  expect(rig.hook.requests.map(({ path }) => path)).toEqual(["/services/T0/secret"]);
  const posted = JSON.parse(rig.hook.requests[0].body).text;
  expect(posted).toContain("Approval needed: Send a payment, 1,600.00 EUR to acme");
  expect(posted).toContain(`<http://localhost:3000/intents/${held.id}|Open in Procura>`);
  expect(posted).toContain("R&amp;D &lt;!here&gt;");
  expect(posted).not.toMatch(/PAY NOW|evil/);

  const other = await receiver();
  vi.stubEnv("PROCURA_SECRET_CHAT", `${other.url}/services/T0/secret`);
  await rig.bot.pay("500.00 EUR");
  await rig.deliver();
  expect([other.requests.length, rig.hook.requests.length]).toEqual([0, 1]);
  expect((await rig.rows()).find(({ error }) => error).error).not.toContain("T0");
});

test("each eligible approver gets one plain email for all that is due", async () => {
  const mails = [];
  const relayFaults = ["5.7.1 Relaying denied", "Relay not permitted"];
  const smtp = new SMTPServer({
    disabledCommands: ["STARTTLS"],
    allowInsecureAuth: true,
    disableReverseLookup: true,
    onAuth: ({ username, password }, _session, done) =>
      password === "pw" ? done(null, { user: username }) : done(new Error("No")),
    onRcptTo({ address }, _session, done) {
      const reply = address.startsWith("gone") ? "5.1.1 No such user" : relayFaults.shift();
      done(reply && Object.assign(new Error(reply), { responseCode: 550 }));
    },
    onData: (stream, { envelope }, done) =>
      text(stream).then(
        (raw) => mails.push({ to: envelope.rcptTo.map(({ address }) => address), raw }) && done(),
      ),
  });
  await once(smtp.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => smtp.close());
  const server = `smtp://127.0.0.1:${smtp.server.address().port}`;
  const rig = await openWith(() => ({
    type: "email",
    server,
    from: "procura@bank.example",
    user: "procura",
    secret: "MAIL",
  }));
  for (const [id, group] of [
    ["eva", "approvers"],
    ["gone", "approvers"],
    ["tess", "treasury"],
  ])
    await addPerson(rig.cast, id, { name: id, email: `${id}@bank.example` }, ["approver"], [group]);
  const held = [await rig.bot.pay("500.00 EUR", { reference: HOSTILE }), await rig.bot.pay("600.00 EUR")];

  await rig.deliver();
  expect((await rig.rows())[0].error).toBe("Set the environment variable PROCURA_SECRET_MAIL");
  vi.stubEnv("PROCURA_SECRET_MAIL", "pw");
  for (const waitMs of [5000, 30_000, 120_000]) {
    expect(mails).toEqual([]);
    rig.clock.now += waitMs;
    await rig.deliver();
  }
  expect(mails.map(({ to }) => to)).toEqual([["eva@bank.example"]]);
  const mail = mails[0].raw.replaceAll("=\r\n", "");
  for (const { id } of held) expect(mail).toContain(`http://localhost:3000/intents/${id}`);
  expect(mail).toContain("Content-Type: text/plain");
  expect(mail).not.toContain("PAY NOW");
  expect((await rig.rows()).find(({ person }) => person === "gone")).toMatchObject({
    status: "failed",
    error: expect.stringContaining("550"),
  });
});

test("a new deputy is told how much already waits that they can now approve", async () => {
  const rig = await openWith(webhook);
  await addPerson(rig.cast, "tess", { name: "Tess" }, ["approver"], []);
  for (const amount of ["500.00 EUR", "600.00 EUR"]) await rig.bot.pay(amount);
  const from = rig.clock.now;
  orThrow(
    await rig.cast.change({ kind: "cover.set", absent: "cleo", deputy: "tess", from, until: from + DAY_MS }),
  );
  await rig.deliver();
  expect(rig.events().find(({ type }) => type === "cover.set").data).toMatchObject({
    deputy: "tess",
    waiting: 2,
    url: "http://localhost:3000/queue",
  });
});
