import { sign } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { voteOnBatchAs } from "../demo/batches";
import { PAY_INPUT } from "../features/plans/testing/plan-rig";
import { SERVICES } from "../features/realm/services";
import { FINAL_STATUSES, OPEN_STATUSES } from "../kernel/intents/status";
import { orThrow } from "../kernel/refusal";
import { temporaryFolder } from "../testing/databases";
import { limit } from "../testing/rig";
import { Agent, generateKey, isFinal, publicKeyOf } from ".";
import { codesOf, deadAddress, openServedRig, pay, relayTo, serveLocally } from "./testing/served";

describe("the agents' client", () => {
  test("pays once when answers are lost", async () => {
    const rig = await openServedRig();
    const { file, agent } = await rig.enrol();
    let calls = 0;
    const flaky = new Agent({
      ...file,
      url: await relayTo(
        () => rig.url,
        () => ++calls % 3 !== 0 && "answer",
      ),
    });
    expect((await flaky.propose(pay("80.00 EUR"))).status).toBe("executed");
    expect((await agent.intents()).items).toHaveLength(1);
    await flaky.attenuate({ name: "child" });
    expect(rig.gateway.peek().grants.size).toBe(2);
  });

  test("gives the key of a proposal that it had to give up on", async () => {
    const rig = await openServedRig();
    const { file, agent } = await rig.enrol();
    const deaf = new Agent(
      {
        ...file,
        url: await relayTo(
          () => rig.url,
          () => "answer",
        ),
      },
      { retrySeconds: 0 },
    );
    const { code, idempotencyKey } = await deaf.propose(pay("80.00 EUR")).catch((error) => error);
    expect(code).toBe("unreachable");
    const [arrived] = (await agent.intents({ idempotencyKey })).items;
    expect((await agent.propose(pay("80.00 EUR"), { idempotencyKey })).id).toBe(arrived.id);
    await expect(agent.propose(pay("81.00 EUR"), { idempotencyKey })).rejects.toMatchObject({
      code: "idempotency_conflict",
      status: 409,
    });
  });

  test("tries, waits for, cancels and proves an intent", async () => {
    const rig = await openServedRig();
    const { agent } = await rig.enrol();
    expect((await agent.dryRun(pay("80.00 EUR"))).status).toBe("authorized");
    expect((await agent.intents()).items).toEqual([]);

    const held = await agent.propose(pay("500.00 EUR"), { summary: "It is due" });
    expect((await agent.wait(held.id, { timeoutSeconds: 0.05 })).status).toBe("held");
    await expect(agent.wait(held.id, { signal: AbortSignal.timeout(20) })).rejects.toMatchObject({
      name: "TimeoutError",
    });
    const waiting = agent.wait(held.id);
    await agent.cancel(held.id);
    expect((await waiting).status).toBe("cancelled");
    const { entries, receipt } = await agent.receipt(held.id);
    expect(entries).toHaveLength(2);
    expect(receipt).toContain(`index ${entries[1]}\n`);
  });

  test("goes on waiting through an outage that outlasts its retries", async () => {
    const rig = await openServedRig();
    const { file, agent } = await rig.enrol();
    const { id } = await agent.propose(pay("500.00 EUR"));
    let calls = 0;
    const url = await relayTo(
      () => rig.url,
      () => ++calls <= 2 && "request",
    );
    const waiting = new Agent({ ...file, url }, { retrySeconds: 0 }).wait(id);
    orThrow(await rig.cast.vote("cleo", id));
    expect((await waiting).status).toBe("executed");
  });

  test("proposes a batch once, with its document, and waits for every line", async () => {
    const rig = await openServedRig();
    const { agent } = await rig.enrol();
    const lines = ["A", "B", "C"].map((reference) => pay("10.00 EUR", reference));
    const options = { idempotencyKey: "run-1", documents: [await agent.upload("The payment run")] };
    const { id } = await agent.proposeBatch(lines, options);
    expect((await agent.proposeBatch(lines, options)).id).toBe(id);
    expect((await agent.waitForBatch(id, { timeoutSeconds: 0.05 })).counts).toEqual({ held: 3 });
    const waiting = agent.waitForBatch(id);
    orThrow(await voteOnBatchAs(rig.cast, "cleo", id));
    expect((await waiting).counts).toEqual({ executed: 3 });
  });

  test("narrows a grant, and cannot widen one", async () => {
    const rig = await openServedRig();
    const { agent } = await rig.enrol();
    const narrowed = (limits) => ({
      name: "child",
      terms: { permissions: rig.terms({ limits, unattended: [] }).permissions },
    });
    const child = new Agent(await agent.attenuate(narrowed(limit(50))));
    expect(codesOf(await child.propose(pay("60.00 EUR")))).toEqual(["limit_exceeded"]);
    await expect(child.attenuate({ name: "grandchild" })).rejects.toMatchObject({ status: 422 });
    await expect(agent.attenuate(narrowed(limit(20_000)))).rejects.toMatchObject({ status: 422 });
  });

  test("finds its grant under a renewal's id", async () => {
    const rig = await openServedRig();
    const { file } = await rig.enrol();
    const terms = rig.terms({}, { label: "Renewed" });
    const renewal = orThrow(await rig.cast.change({ kind: "grant.renew", grant: file.grant, terms }));
    expect(await new Agent({ ...file, grant: renewal.id }).grant()).toMatchObject({ id: file.grant, terms });
  });

  test("checks and runs a plan", async () => {
    const rig = await openServedRig({ services: SERVICES });
    const { agent } = await rig.enrol();
    expect((await agent.planSurface()).declarations).toContain("send");
    expect((await agent.checkPlan("process.exit()")).admitted).toBe(false);
    const plan = await agent.runPlan(PAY_INPUT, {
      inputs: { payee: "acme", from: "main", amount: "80.00 EUR" },
      approval: true,
    });
    orThrow(await rig.cast.voteOnPlan("cleo", plan.id));
    expect(await agent.waitForPlan(plan.id)).toMatchObject({
      status: "completed",
      steps: [{ intent: { status: "executed" } }],
    });
  });

  test("signs with a P-256 key that it never sees", async () => {
    const rig = await openServedRig();
    const key = await generateKey("P-256");
    const signing = { key, format: "jwk", dsaEncoding: "ieee-p1363" };
    const remote = { publicKey: publicKeyOf(key), sign: async (message) => sign("sha256", message, signing) };
    const { agent } = await rig.enrol("bot", rig.terms(), remote);
    expect((await agent.propose(pay("80.00 EUR"))).status).toBe("executed");
  });

  test("names what is wrong with a file or an address, and never quotes the key", async () => {
    const path = join(temporaryFolder(), "agent.json");
    const file = { url: await deadAddress(), aud: "a", agent: "a", grant: "g", key: await generateKey() };
    const errorOf = (text) => (
      writeFileSync(path, text),
      Agent.fromFile(path).catch(({ message }) => message)
    );
    expect(await errorOf(`\uFEFF${JSON.stringify(file)}\r\n`)).toBeInstanceOf(Agent);
    expect(await errorOf(JSON.stringify({ ...file, key: publicKeyOf(file.key) }))).toContain(
      "key.d: Expected a private key",
    );
    expect(await errorOf(`{"d": ${file.key.d}}`)).toMatch(/not an agent file: Expected JSON in UTF-8$/);
    expect(await errorOf(`{\n"d": "${file.key.d}",\n}`)).toMatch(/trailing commas. It goes wrong at line 3$/);
    for (const [text, cause] of [
      ["\r\n", "it is empty"],
      [`\`\`\`json\n${JSON.stringify(file)}\n\`\`\``, "Markdown fence"],
      [`// the agent\n${JSON.stringify(file)}`, "no comment"],
      ["{ “agent”: “a” }", "straight quotes"],
    ])
      expect(await errorOf(text)).toContain(cause);
    const url = await serveLocally((_request, response) => response.end("<html>"));
    await expect(new Agent({ ...file, url }).authority()).rejects.toMatchObject({
      code: "unexpected_answer",
    });
  });

  test("agrees with the realm on which statuses are final", () => {
    expect([...OPEN_STATUSES, ...FINAL_STATUSES].filter((status) => isFinal({ status }))).toEqual(
      FINAL_STATUSES,
    );
  });
});
