import { text } from "node:stream/consumers";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { codesOf, deadAddress, openServedRig, pay, serveLocally } from "../../sdk/testing/served";
import { limit } from "../../testing/rig";
import { expectVerified } from "../../testing/verified";

const SECRET = "sk-test-only/1234";
const HTTP = {
  method: "POST",
  path: "/invoices/${params.reference}/pay",
  body: {
    id: "${intent.id}",
    cents: "${params.amount.minor}",
    iban: "${params.payee.iban}",
    note: "${params.reference}",
  },
  executed: [201],
  failed: [422],
  lookup: { path: "/payments/${intent.id}", executed: [200] },
};

beforeEach(() => void vi.stubEnv("PROCURA_SECRET_BANK", SECRET));
afterEach(() => void vi.unstubAllEnvs());

/** payments.send, mapped onto a service whose answers come from `answer(request, response)`. */
async function withService(answer, connector = {}) {
  const rig = await openServedRig();
  const requests = [];
  const url = await serveLocally(async (request, response) => {
    const seen = {
      method: request.method,
      url: request.url,
      headers: request.headers,
      body: await text(request),
    };
    requests.push(seen);
    answer(seen, response);
  });
  const headers = { Authorization: "Bearer ${secrets.BANK}" };
  await rig.route({ type: "http", id: "bank", url: `${url}/v2`, headers, ...connector }, { http: HTTP });
  const { agent } = await rig.enrol("bot", rig.terms({ unattended: limit(100, { count: 100 }) }));
  async function outcomeOf(reference) {
    const { id } = await agent.propose(pay("80.00 EUR", reference));
    return agent.wait(id, { since: "executing" });
  }
  return {
    ...rig,
    agent,
    requests,
    outcomeOf,
    posts: () => requests.filter(({ method }) => method === "POST"),
  };
}

describe("an operation on an HTTP service", () => {
  test("is sent with a secret that the agent never sees, and its answer is the result", async () => {
    const rig = await withService(({ headers }, response) =>
      response
        .writeHead(201)
        .end(`{"id":12345678901234567890,"echo":${JSON.stringify(headers.authorization)}}`),
    );
    const hostile = 'x","cents":1,"y":"${secrets.BANK}';
    const intent = await rig.outcomeOf(hostile);
    expect(intent).toMatchObject({
      status: "executed",
      result: { id: "12345678901234567890", echo: "Bearer [secret]" },
    });
    const [{ url, headers, body }] = rig.requests;
    expect(url).toBe(`/v2/invoices/${encodeURIComponent(hostile)}/pay`);
    expect(headers).toMatchObject({ authorization: `Bearer ${SECRET}`, "idempotency-key": intent.id });
    expect(JSON.parse(body)).toEqual({
      id: intent.id,
      cents: 8000,
      iban: expect.stringMatching(/^DE/),
      note: hostile,
    });
    expect(JSON.stringify(await rig.agent.authority())).not.toMatch(/invoices\/|bank/i);
    await expectVerified(rig.gateway);
  });

  test("fails only on a definite refusal, or when nothing was sent", async () => {
    const rig = await withService(({ url }, response) =>
      response.writeHead(Number(/\d{3}/.exec(url)), { location: "/v2/201" }).end(),
    );
    const brief = async (reference) => {
      const intent = await rig.outcomeOf(reference);
      return `${intent.status} ${codesOf(intent)}`;
    };
    expect(await brief("422")).toBe("failed http_422");
    expect(await brief("500")).toBe("unknown http_500");
    expect(await brief("409")).toBe("unknown http_409");
    expect(await brief("307")).toBe("unknown http_307");
    expect(await brief("../201")).toBe("failed unsafe_parameter");
    vi.stubEnv("PROCURA_SECRET_BANK", "");
    expect(await brief("201 a")).toBe("failed secret_missing");
    expect(rig.posts()).toHaveLength(4);
    await rig.route({ type: "http", id: "bank", url: await deadAddress() }, { http: HTTP });
    expect(await brief("201 b")).toBe("failed connector_unreachable");
  });

  test.each([
    ["drops the connection", (response) => response.destroy()],
    ["never answers", () => undefined],
  ])("is looked up, and never sent again, when the service acts and %s", async (_name, misbehave) => {
    let visible = false;
    const rig = await withService(
      ({ method }, response) =>
        method === "POST" ? misbehave(response) : response.writeHead(visible ? 200 : 404).end("{}"),
      { timeoutSeconds: 2 },
    );
    const { id, status } = await rig.outcomeOf("INV-1");
    expect(status).toBe("unknown");
    await rig.advance(5000);
    await vi.waitUntil(() => rig.requests.some(({ url }) => url === `/v2/payments/${id}`), 30_000);
    expect((await rig.agent.intent(id)).status).toBe("unknown");
    visible = true;
    const ticking = setInterval(() => (rig.clock.now += 1000), 50);
    expect((await rig.agent.wait(id).finally(() => clearInterval(ticking))).status).toBe("executed");
    expect(rig.posts()).toHaveLength(1);
  });

  test("keeps its outcome when the answer is too large to keep", async () => {
    const rig = await withService((_request, response) =>
      response.writeHead(201).end("x".repeat(256 * 1024 + 1)),
    );
    expect(await rig.outcomeOf("INV-1")).toMatchObject({
      status: "executed",
      result: { truncated: "The answer was over 256 KB" },
    });
  });
});

test("a secret is blanked however an answer spells it", async () => {
  const { outcomeOf } = await withService((_request, response) =>
    response.writeHead(422).end(`?key=${encodeURIComponent(SECRET)} {"key":"${SECRET.replace("/", "\\/")}"}`),
  );
  expect((await outcomeOf("INV-1")).result).toBe('?key=[secret] {"key":"[secret]"}');
});
