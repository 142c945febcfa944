import { randomUUID } from "node:crypto";
import { calculateJwkThumbprint, exportJWK, generateKeyPair, importJWK, SignJWT } from "jose";
import { expect, test } from "./testing/fixtures";

const encode = (value) =>
  Buffer.from(typeof value === "string" ? value : JSON.stringify(value)).toString("base64url");
const seconds = () => Math.floor(Date.now() / 1000);

async function envelope(agent, claims = {}, header = {}, key = agent.key) {
  const action = { ...agent.example, params: { ...agent.example.params, reference: randomUUID() } };
  const usual = { iss: agent.agent, aud: agent.aud, jti: randomUUID(), iat: seconds(), exp: seconds() + 60 };
  return new SignJWT({ ...usual, grant: agent.grant, model: agent.model, action, ...claims })
    .setProtectedHeader({
      alg: "EdDSA",
      typ: "procura-intent+jwt",
      kid: await calculateJwkThumbprint(agent.key),
      ...header,
    })
    .sign(await importJWK(key, "EdDSA"));
}

async function call(url, init) {
  const response = await fetch(url, init);
  return { http: response.status, type: response.headers.get("content-type"), ...(await response.json()) };
}

const send = (agent, body, query = "") =>
  call(`${agent.url}/api/v1/intents${query}`, {
    method: "POST",
    headers: { "content-type": "application/jose" },
    body,
  });
const bearing = (agent, token, path, method = "GET") =>
  call(`${agent.url}/api/v1/${path}`, { method, headers: { authorization: `Bearer ${token}` } });
const newestIntent = async (agent) => (await agent.get("intents?limit=1")).items[0]?.id;

test("an outside program gets executed, held and denied, each with reasons", async ({ agent }) => {
  const payables = agent("payables");
  expect(await payables.propose(payables.example)).toMatchObject({
    status: "executed",
    settlement: "booked",
  });
  expect(await payables.pay("5000.00 EUR")).toMatchObject({
    status: "executed",
    reasons: [{ code: "within_authority" }],
  });
  expect(await payables.pay("5000.01 EUR")).toMatchObject({
    status: "held",
    reasons: [{ code: "unattended_limit" }],
  });
  expect(await payables.pay("250000.00 EUR")).toMatchObject({ status: "held" });
  expect(await payables.pay("250000.01 EUR")).toMatchObject({
    status: "denied",
    reasons: [{ code: "limit_exceeded" }],
  });
  expect(await payables.pay("4000.00 EUR", { from: "marketing" })).toMatchObject({
    status: "failed",
    reasons: [{ code: "insufficient_funds" }],
  });
  for (const model of [undefined, { family: "acme", version: "new" }]) {
    expect(await payables.pay("1.00 EUR", {}, { model })).toMatchObject({
      status: "held",
      reasons: [{ code: "probation" }],
    });
  }
  expect((await payables.get("authority")).grants).toMatchObject([{ id: payables.grant, links: 3 }]);
  expect((await send(payables, await envelope(payables, {}, { alg: "Ed25519" }))).status).toBe("executed");
});

test("200 simultaneous proposals of 100.00 EUR from petty-cash execute exactly 10", async ({ agent }) => {
  const pettyCash = agent("petty-cash");
  const answers = await Promise.all(Array.from({ length: 200 }, () => pettyCash.pay("100.00 EUR")));
  const held = answers.filter(({ status }) => status === "held");
  const rest = await Promise.all(
    answers.filter(({ status }) => status !== "held").map(({ id }) => pettyCash.outcome(id)),
  );
  expect(held).toHaveLength(190);
  expect(rest.map(({ status }) => status)).toEqual(Array(10).fill("executed"));
  expect((await pettyCash.pay("500.01 EUR")).status).toBe("denied");
});

test("bad input gets a coded problem and changes nothing", async ({ agent }) => {
  const payables = agent("payables");
  const stranger = await exportJWK((await generateKeyPair("EdDSA", { extractable: true })).privateKey);
  const [head, body, signature] = (await envelope(payables)).split(".");
  const signed = (claims, header) => envelope(payables, claims, header);
  const withParams = (params) =>
    signed({ action: { ...payables.example, params: { ...payables.example.params, ...params } } });
  const kid = await calculateJwkThumbprint(payables.key);
  const cases = [
    ["", 400, "malformed_jws"],
    ['{"action":{}}', 400, "malformed_jws"],
    [Buffer.from([0xff, 0xfe, 0x2e, 0x2e]), 400, "malformed_jws"],
    [`${head}.${body}.${signature}.extra`, 400, "malformed_jws"],
    [`${head}.${encode("not json")}.${signature}`, 400, "malformed_json"],
    [`${head}.${encode("[".repeat(20_000) + "]".repeat(20_000))}.${signature}`, 400, "json_too_deep"],
    [`${head}.${encode("null")}.${signature}`, 422, "invalid_claims"],
    ["x".repeat(65_537), 413, "too_large"],
    ["x".repeat(5_000_000), 413, "too_large"],
    [`${encode({ alg: "none", typ: "procura-intent+jwt", kid })}.${body}.`, 401, "bad_signature"],
    [`${head}.${(await envelope(payables)).split(".")[1]}.${signature}`, 401, "bad_signature"],
    [await envelope(payables, {}, {}, stranger), 401, "bad_signature"],
    [await signed({ iss: "petty-cash" }), 401, "bad_signature"],
    [await signed({ iss: "__proto__" }), 401, "bad_signature"],
    [await signed({}, { typ: "procura-access+jwt" }), 401, "wrong_type"],
    [await signed({ aud: "another.example/realm" }), 401, "wrong_audience"],
    [await signed({ iat: seconds() - 61, exp: seconds() - 1 }), 401, "request_expired"],
    [await signed({ iat: seconds() + 200, exp: seconds() + 260 }), 401, "request_early"],
    [await signed({ exp: seconds() + 400 }), 401, "request_too_long"],
    [await signed({ jti: "" }), 422, "invalid_envelope"],
    [await signed({ case: { summary: "x".repeat(8001) } }), 422, "invalid_envelope"],
    [await signed({ action: { operation: "constructor", params: {} } }), 422, "unknown_operation"],
    [await signed({ action: { operation: "payments.send" } }), 422, /invalid_(params|envelope)/],
    [await withParams({ iban: "DE00" }), 422, "invalid_params"],
    [await withParams({ amount: "-5.00 EUR" }), 422, "invalid_params"],
    [await withParams({ amount: 5 }), 422, "invalid_params"],
    [await withParams({ reference: "lone \ud800" }), 422, "invalid_params"],
    [await withParams({ reference: "nul \0" }), 422, "invalid_params"],
  ];
  const before = await newestIntent(payables);
  for (const [position, [input, http, code]] of cases.entries()) {
    const problem = { http, status: http, code: expect.stringMatching(code), detail: expect.any(String) };
    expect(await send(payables, input), `case ${position}`).toMatchObject(problem);
  }
  expect(await send(payables, await signed(), "?dryrun=1")).toMatchObject({
    http: 422,
    code: "invalid_query",
  });
  expect((await send(payables, await signed(), "?dryRun=1")).code).toBe("dry_run_unsigned");
  const dry = await send(payables, await signed({ dryRun: true }));
  expect([dry.status, dry.id]).toEqual(["authorized", undefined]);
  expect(await newestIntent(payables)).toBe(before);
});

test("a replay gets the original answer, a denial too, and another action under its key is a conflict", async ({
  agent,
}) => {
  const payables = agent("payables");
  for (const amount of ["80.00 EUR", "999999.00 EUR"]) {
    const jti = randomUUID();
    const pay = (sum) => payables.pay(sum, { reference: jti }, { jti });
    const first = await pay(amount);
    expect(await pay(amount)).toEqual(first);
    expect(await pay("81.00 EUR")).toMatchObject({ status: 409, code: "idempotency_conflict" });
    expect((await payables.get(`intents?jti=${jti}`)).items).toMatchObject([{ id: first.id }]);
  }
});

test("an access token reads and cancels its own agent's intents, and nothing else", async ({ agent }) => {
  const [payables, pettyCash] = [agent("payables"), agent("petty-cash")];
  const [own, others] = [
    await payables.sign("procura-access+jwt"),
    await pettyCash.sign("procura-access+jwt"),
  ];
  const { id } = await payables.pay("6000.00 EUR");
  expect((await bearing(payables, others, `intents/${id}`)).http).toBe(404);
  expect((await bearing(payables, others, `intents/${id}/cancel`, "POST")).http).toBe(404);
  expect((await bearing(payables, await envelope(payables), `intents/${id}`)).http).toBe(401);
  expect((await bearing(payables, "nonsense", `intents/${id}`)).http).toBe(401);
  expect((await pettyCash.get("payees?q=paperclip")).items).toEqual([]);
  expect((await payables.get("payees?q=PAPER%20clip")).items).toMatchObject([{ id: "paperclip-supplies" }]);

  const waiting = payables.get(`intents/${id}?wait=60`);
  expect((await bearing(payables, own, `intents/${id}/cancel`, "POST")).status).toBe("cancelled");
  expect((await waiting).status).toBe("cancelled");
  const paid = await payables.pay("1.00 EUR");
  expect(await bearing(payables, own, `intents/${paid.id}/cancel`, "POST")).toMatchObject({
    http: 409,
    code: "not_cancellable",
  });
});
