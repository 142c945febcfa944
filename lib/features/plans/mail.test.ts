import dns from "node:dns";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import { mailServer, smtpReply } from "../../adapters/connectors/testing/mail-server";
import { relayMail } from "../../adapters/notify/relay-mail";
import { followMailbox, openMailbox } from "../../demo/mail";
import { sampleAccount, setPayees } from "../../demo/set-up";
import { orThrow } from "../../kernel/refusal";
import { temporaryFolder } from "../../testing/databases";
import { PERMIT_ALL } from "../../testing/rig";
import { expectVerified } from "../../testing/verified";
import { draftChange } from "../changes/drafts";
import { mailOperation } from "./operations";
import { openPlanRig, PAY, payingPlan, planOf, READS, stepsOf } from "./testing/plan-rig";

async function mailingRig(server) {
  const rig = await openPlanRig({ keys: [...READS, "mail.send"], mailServer: server });
  const setEmail = (email) =>
    setPayees(rig.cast, [{ id: "acme", name: "Acme Example GmbH", account: sampleAccount(2), email }]);
  await setEmail("accounts@acme.example");
  async function mail(given) {
    const params = { to: "acme", subject: "Paid", body: "Thank you.", ...given };
    return rig.settled(orThrow(await rig.bot.propose({ operation: "mail.send", params })).id);
  }
  const outcome = async (given) => mail(given).then(({ status, codes }) => `${status} ${codes}`);
  return { ...rig, setEmail, mail, outcome };
}

function partsOf({ raw }) {
  const end = raw.indexOf("\r\n\r\n");
  return {
    headers: raw
      .slice(0, end)
      .replace(/\r\n[ \t]/g, " ")
      .split("\r\n"),
    body: raw.slice(end + 4),
  };
}

it("pays an invoice and tells the payee, at the registered address and never at a typed one", async () => {
  const smtp = await mailServer();
  const rig = await mailingRig(smtp.server);
  const header = 'emits: { "mail.send": { calls: 1 },';
  const telling =
    'await emit.mail.send({ to: bill.payee, subject: `Invoice ${bill.reference}`, body: "Paid." });';
  const source = payingPlan({ calls: 1, body: `${PAY}\n${telling}` }).replace("emits: {", header);
  const plan = await rig.run(source);
  expect([plan.status, ...stepsOf(plan).slice(1)]).toEqual([
    "completed",
    "payments.send executed",
    "mail.send executed",
  ]);
  expect(smtp.mails.map(({ to }) => to)).toEqual([["accounts@acme.example"]]);
  const { headers, body } = partsOf(smtp.mails[0]);
  expect(headers).toContain("Subject: Invoice INV-0");
  expect(headers).toContain(`Message-ID: <${plan.steps[2].intent.id}@bank.example>`);
  expect(body).toBe("Paid.\r\n");

  const typed = await rig.run(source.replace("to: bill.payee", 'to: "other@else.example"'));
  expect(typed.diagnostics).toMatchObject([{ code: "E_TAINT" }]);
  const params = { to: "other@else.example", subject: "a", body: "b" };
  expect(await rig.bot.propose({ operation: "mail.send", params })).toMatchObject({ code: "invalid_params" });
  const entries = await rig.gateway.store.db.entry.findMany();
  expect(entries.map(({ leaf, objects }) => leaf + objects).join()).not.toContain("acme.example");
  await expectVerified(rig.gateway);
});

it("cancels mail that waits when the payee's address changes", async () => {
  const smtp = await mailServer();
  const rig = await mailingRig(smtp.server);
  await rig.publish(`${PERMIT_ALL} @id("mail") @hold("approvers:1") forbid (principal, action, resource);`);
  const { id, status } = await rig.mail();
  await rig.setEmail("new@acme.example");
  await rig.advance(1000);
  expect([status, (await rig.settled(id)).codes, smtp.mails]).toEqual(["held", ["payee_changed"], []]);
});

it("keeps the subject one line of text, and the body one message", async () => {
  const smtp = await mailServer();
  const rig = await mailingRig(smtp.server);
  await rig.mail({ subject: "Paid\r\nBcc: other@else.example\r\n\r\nx", body: "a\r\n.\r\nb\r.\rQUIT" });
  const encoded = "=?UTF-8?B?TmV3IElCQU4=?=";
  await rig.mail({ subject: encoded });
  const [first, second] = smtp.mails.map(partsOf);
  expect(smtp.mails.flatMap(({ to }) => to)).toEqual(Array(2).fill("accounts@acme.example"));
  expect(first.headers.filter((line) => line.includes("Bcc"))).toEqual([
    "Subject: Paid Bcc: other@else.example x",
  ]);
  expect(first.body).toBe("a\r\n.\r\nb\r\n.\r\nQUIT\r\n");
  expect(second.headers).toContain(`Subject: =?UTF-8?B?${btoa(encoded)}?=`);
  await expect(rig.setEmail("a@acme.example, other@else.example")).rejects.toThrow("one email address");
});

it("fails a message that certainly was not taken, and says why", async () => {
  const smtp = await mailServer();
  const rig = await mailingRig(smtp.server);
  expect(await rig.outcome({ to: "globex" })).toBe("failed no_mail_address");
  smtp.hangUpAt = "RCPT";
  expect(await rig.outcome()).toBe("failed connector_unreachable");
  smtp.hangUpAt = "";
  for (const reply of [451, 554]) {
    smtp.answer = (done) => done(smtpReply(reply));
    expect(await rig.mail()).toMatchObject({
      codes: ["connector_refused"],
      result: `{"smtp":"EMESSAGE ${reply}"}`,
    });
  }
  await rig.setEmail("gone@acme.example");
  expect(await rig.outcome()).toBe("failed connector_refused");
  await smtp.close();
  expect(await rig.outcome()).toBe("failed connector_unreachable");
  await expectVerified(rig.gateway);
});

it("never sends again a message whose answer was lost, and its plan waits", async () => {
  const smtp = await mailServer();
  const rig = await mailingRig(smtp.server);
  smtp.answer = smtp.hangUp;
  const source = planOf(
    'needs: ["invoices.due"], emits: { "mail.send": { calls: 1 } }',
    'for (const bill of await invoices.due({ limit: 1 })) await emit.mail.send({ to: bill.payee, subject: "a", body: "b" });',
  );
  const { id } = orThrow(await rig.bot.plan(source));
  const statuses = () => rig.gateway.read(({ intents }) => [...intents.values()].map(({ status }) => status));
  await expect.poll(statuses, { timeout: 20_000 }).toEqual(["unknown"]);

  smtp.answer = (done) => done();
  const recovered = vi.spyOn(rig.gateway, "profile");
  await rig.advance(600_000);
  await vi.waitFor(() => expect(recovered).toHaveBeenCalled(), 20_000);
  expect((await rig.mail()).status).toBe("executed");
  expect([smtp.mails.length, await statuses()]).toEqual([2, ["unknown"]]);
  expect(rig.gateway.peek().plans.get(id).status).toBe("running");
  await expectVerified(rig.gateway);
});

it("logs in with a named secret, and mails only through an operation whose recipient is a payee", async () => {
  const smtp = await mailServer();
  const rig = await mailingRig(smtp.server);
  const draft = (change) => draftChange(rig.gateway, rig.cast.caller("ada"), change);
  const connector = { ...rig.gateway.peek().connectors.get("demo-mailbox"), user: "procura" };
  expect(await draft({ kind: "connector.set", connector })).toMatchObject({ field: "connector.secret" });
  orThrow(await rig.cast.change({ kind: "connector.set", connector: { ...connector, secret: "RELAY" } }));
  onTestFinished(() => vi.unstubAllEnvs());
  expect(await rig.outcome()).toBe("failed secret_missing");
  vi.stubEnv("PROCURA_SECRET_RELAY", "wrong");
  expect(await rig.outcome()).toBe("failed connector_refused");
  vi.stubEnv("PROCURA_SECRET_RELAY", "pw");
  await rig.mail();
  expect(smtp.mails).toMatchObject([{ user: "procura" }]);

  const operation = mailOperation(connector.id);
  operation.params.to = operation.params.subject;
  expect(await draft({ kind: "operation.define", operation })).toMatchObject({ code: "connector_mismatch" });
});

it("does not let DNS say where localhost is, since no TLS protects the password there", async () => {
  const smtp = await mailServer();
  const asked = ["resolve4", "resolve6"].map((method) =>
    vi.spyOn(dns.Resolver.prototype, method).mockImplementation((_host, done) => done(null, [])),
  );
  const relay = { server: smtp.server.replace("127.0.0.1", "localhost"), from: "a@bank.example", user: "u" };
  await relayMail(relay, "pw", { id: "1", to: "a@acme.example", subject: "a", text: "b" });
  expect(smtp.mails).toMatchObject([{ user: "u" }]);
  for (const resolve of asked) expect(resolve).not.toHaveBeenCalled();
});

it("keeps the demo's mail as files, also when its port is taken at the next start", async () => {
  const [before, after] = [temporaryFolder(), temporaryFolder()];
  const log = { debug() {} };
  const first = await openMailbox(before, log);
  onTestFinished(first.stop);
  const rig = await mailingRig(first.server);
  await rig.mail({ subject: "First" });
  cpSync(join(before, "mailbox.json"), join(after, "mailbox.json"));
  const second = await openMailbox(after, log);
  onTestFinished(second.stop);
  await followMailbox(rig.cast, second);
  await rig.mail({ subject: "Second" });
  const huge = { id: "huge", to: "a@acme.example", subject: "Huge", text: "line\n".repeat(300_000) };
  expect(await relayMail({ server: second.server, from: "a@bank.example" }, undefined, huge)).toMatchObject({
    cause: "EMESSAGE 552",
  });

  const kept = (folder) =>
    readdirSync(join(folder, "mail")).map((name) => readFileSync(join(folder, "mail", name), "utf8"));
  expect([kept(before), kept(after)]).toEqual([
    [expect.stringContaining("Subject: First")],
    [expect.stringContaining("Subject: Second")],
  ]);
});
