import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Validator } from "@seriousme/openapi-schema-validator";
import { calculateJwkThumbprint, compactVerify } from "jose";
import { describe, expect, test } from "vitest";
import { PAY_INPUT } from "../../features/plans/testing/plan-rig";
import { SERVICES } from "../../features/realm/services";
import { envelopeSchema } from "../../kernel/intents/envelope";
import { Agent } from "../../sdk/agent";
import { signingAs } from "../../sdk/keys";
import { ACCESS_TYPE } from "../../sdk/request-types";
import { ROOT } from "../../sdk/testing/programs";
import { openServedRig, pay } from "../../sdk/testing/served";
import { describeApi } from "./openapi";
import { ROUTES } from "./routes";

const GUIDE = readFileSync(join(ROOT, "docs/reference/api.md"), "utf8");
const described = ROUTES.filter(({ path }) => !path.endsWith("openapi.json"));
const patternOf = (path) => new RegExp(`^${path.replace(/:\w+/g, "[^/]+")}$`);

describe("the API's description", () => {
  test("is valid OpenAPI 3.1, and has every route under a name of its own", async () => {
    const description = JSON.parse(JSON.stringify(describeApi(ROUTES)));
    const validator = new Validator();
    expect(await validator.validate(description)).toEqual({ valid: true });
    expect(validator.version).toBe("3.1");
    expect(described.filter(({ docs }) => !docs).map(({ path }) => path)).toEqual([]);
    expect(new Set(described.map(({ docs }) => docs.id)).size).toBe(described.length);
  });

  test("is served, and fits the real answer of every route that an agent calls", async () => {
    const rig = await openServedRig({ services: SERVICES });
    const { file } = await rig.enrol();
    expect((await (await fetch(`${rig.url}/api/v1/openapi.json`)).json()).openapi).toBe("3.1.0");
    const unseen = new Set(described.filter(({ auth }) => auth === "signed" || auth === "bearer"));
    async function checking(address, init) {
      const response = await fetch(address, init);
      const route = ROUTES.find(
        ({ method, path }) => method === init.method && patternOf(path).test(address.pathname),
      );
      expect
        .soft(route.docs.answer.safeParse(await response.clone().json()).error, route.path)
        .toBeUndefined();
      unseen.delete(route);
      return response;
    }
    const agent = new Agent(file, { fetch: checking, retrySeconds: 0 });

    await agent.dryRun(pay("1.00 EUR"));
    await agent.receipt((await agent.propose(pay("1.00 EUR"))).id);
    await agent.intent((await agent.cancel((await agent.propose(pay("500.00 EUR", "B"))).id)).id);
    await Promise.all([
      agent.intents(),
      agent.payees(),
      agent.attenuate({ name: "child" }),
      agent.planSurface(),
    ]);
    await agent.batch((await agent.cancelBatch((await agent.proposeBatch([pay("1.00 EUR", "C")])).id)).id);
    await Promise.all([agent.records({ state: "received" }), agent.readPaymentRun("<Document/>")]);
    await Promise.all([agent.today(), agent.bills(), agent.passedTools()]);
    const headers = {
      authorization: `Bearer ${await signingAs(file.agent, file.aud, file.key)(ACCESS_TYPE)}`,
    };
    const body = JSON.stringify({ grant: file.grant, name: "procura_today", jti: "0".repeat(16) });
    await checking(new URL(`${rig.url}/api/v1/tools?grant=${file.grant}`), { method: "GET", headers });
    await checking(new URL(`${rig.url}/api/v1/tools/run`), { method: "POST", headers, body });
    const lastDay = new Date(Date.now() + 86_400_000).toISOString().slice(0, 10);
    await agent.task(
      (await agent.requestTask({ purpose: "Trip", total: "9 EUR", payees: ["acme"], lastDay })).id,
    );
    await agent.checkPlan("process.exit()");
    const plan = await agent.runPlan(PAY_INPUT, {
      inputs: { from: "main", payee: "acme", amount: "1.00 EUR" },
      approval: true,
    });
    await agent.waitForPlan((await agent.cancelPlan(plan.id)).id);
    await rig.cast.change({ kind: "agent.observe", id: "bot" });
    await agent.report(pay("1.00 EUR", "D"));
    expect([...unseen].map(({ path }) => path)).toEqual([]);
  });
});

describe("docs/reference/api.md", () => {
  test("lists every route", () => {
    const named = ROUTES.map(({ method, path }) => `${method} ${path.replace(/:\w+/g, "ID")}`);
    expect(named.filter((route) => !GUIDE.includes(`\`${route}\``))).toEqual([]);
  });

  test("has a signed example that holds", async () => {
    const [key, header, claims] = [...GUIDE.matchAll(/```json\n(.*?)```/gs)].map(([, json]) =>
      JSON.parse(json),
    );
    const { d: _private, ...publicKey } = key;
    const { payload, protectedHeader } = await compactVerify(/^eyJ\S+$/m.exec(GUIDE)[0], publicKey);
    expect(protectedHeader).toEqual({ ...header, kid: await calculateJwkThumbprint(publicKey) });
    expect(JSON.parse(Buffer.from(payload))).toEqual(claims);
    expect(envelopeSchema.safeParse(claims).error).toBeUndefined();
  });
});
