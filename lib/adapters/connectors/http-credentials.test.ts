import { execFileSync } from "node:child_process";
import { createServer } from "node:https";
import { afterEach, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { orThrow } from "../../kernel/refusal";
import { listen } from "../listen";
import { httpClient } from "./http-client";
import { answering, openProvider } from "./testing/provider";

afterEach(() => void vi.unstubAllEnvs());

const oauth2Of = (url) => ({
  tokenUrl: `${url}/token`,
  clientId: "procura",
  clientSecret: "${secrets.ID}",
  scope: "pay",
});

/** A provider with a token endpoint. It takes only the latest token that it gave. */
async function withTokens(beforeToken = () => undefined) {
  vi.stubEnv("PROCURA_SECRET_ID", "test-only_12.34");
  const issuer = { given: 0, latest: undefined };
  const rig = await openProvider(
    {},
    async ({ url, headers: { authorization }, body }) => {
      if (url !== "/token")
        return authorization === `Bearer ${issuer.latest}` ? [201, { authorization }] : [401];
      await beforeToken(rig);
      if (authorization !== `Basic ${btoa("procura:test-only_12.34")}`)
        return [401, { error: "invalid_client" }];
      expect(Object.fromEntries(new URLSearchParams(body))).toEqual({
        grant_type: "client_credentials",
        scope: "pay",
      });
      issuer.latest = `token-${++issuer.given}`;
      return [200, { access_token: issuer.latest, token_type: "Bearer", expires_in: 3600 }];
    },
    { connector: (url) => ({ oauth2: oauth2Of(url) }) },
  );
  return { ...rig, issuer };
}

describe("OAuth 2 client credentials", () => {
  test("one token serves many payments and is never shown, and a revoked one is replaced", async () => {
    const rig = await withTokens();
    const intents = await Promise.all(
      [1, 2, 3, 4].map(async () => rig.settled((await rig.bot.pay("1.00 EUR")).id)),
    );
    expect(intents.map(({ result }) => result)).toEqual(Array(4).fill('{"authorization":"Bearer [secret]"}'));
    expect(rig.issuer.given).toBe(1);
    rig.issuer.latest = "revoked";
    const id = await rig.pay();
    await rig.until(async () => expect((await rig.row(id)).status).toBe("executed"));
    expect(rig.issuer.given).toBe(2);
  });

  test("a wrong secret fails the payment, which is never sent", async () => {
    const rig = await withTokens();
    vi.stubEnv("PROCURA_SECRET_ID", "wrong");
    expect(await rig.row(await rig.pay())).toMatchObject({ status: "failed", code: "no_access_token" });
    expect(rig.posts()).toEqual([]);
  });

  test("a freeze that comes while the token is fetched keeps the payment back", async () => {
    const freeze = { kind: "freeze.set", scope: { of: "realm" }, reason: "A drill" };
    const rig = await withTokens(async ({ cast }) => orThrow(await cast.change(freeze, [], ["ada"])));
    expect(await rig.row(await rig.pay())).toMatchObject({
      status: "authorized",
      message: expect.stringContaining("realm_frozen"),
    });
    expect(rig.posts()).toEqual([]);
  });
});

/** A certificate that is its own authority. */
function selfSigned(name) {
  const args = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout - -days 2 -subj /CN=${name} -addext subjectAltName=IP:127.0.0.1`;
  const pem = execFileSync("openssl", args.split(" "), { encoding: "utf8", stdio: "pipe" });
  const [key, cert] = pem.match(/-----BEGIN[^]+?END[^\n]+/g);
  return { key, cert };
}

describe("client certificates", () => {
  let bank, procura, stranger;
  beforeAll(() => void ([bank, procura, stranger] = ["bank", "procura", "stranger"].map(selfSigned)));

  /** The settings of a connector that shows `client` to a server which trusts only `procura`. */
  async function connectorWith(client, { ca = bank.cert, maxVersion, answer } = {}) {
    const requests = [];
    const listener = answering(
      answer ?? (({ socket }) => [201, socket.getPeerCertificate().subject]),
      requests,
    );
    const server = createServer({ ...bank, ca: procura.cert, requestCert: true, maxVersion }, listener);
    onTestFinished(() => void server.close().closeAllConnections());
    const url = `https://127.0.0.1:${await listen(server, 0)}`;
    const parts = Object.entries({ ...client, ca });
    for (const [part, pem] of parts) vi.stubEnv(`PROCURA_SECRET_${part.toUpperCase()}`, pem);
    const tls = Object.fromEntries(parts.map(([part]) => [part, `\${secrets.${part.toUpperCase()}}`]));
    return { requests, settings: { url, tls } };
  }

  async function post(settings) {
    const client = httpClient(settings);
    onTestFinished(client.close);
    return client.send({ url: new URL(settings.url), method: "POST", headers: new Headers() }, 20_000);
  }

  test("a payment shows its certificate, and a refused one makes it failed", async () => {
    const rig = await openProvider({}, () => undefined);
    await rig.route((await connectorWith({ ...procura, key: procura.key.replaceAll("\n", "\\n") })).settings);
    expect(await rig.settled(await rig.pay())).toMatchObject({
      status: "executed",
      result: '{"CN":"procura"}',
    });
    await rig.route((await connectorWith(stranger)).settings);
    expect(await rig.settled(await rig.pay())).toMatchObject({
      status: "failed",
      codes: ["handshake_failed"],
    });
  });

  test.each(["TLSv1.2", "TLSv1.3"])(
    "under %s, every failed handshake is known to have sent nothing",
    async (maxVersion) => {
      for (const [client, ca] of [[{}], [stranger], [procura, stranger.cert]]) {
        const { settings, requests } = await connectorWith(client, { ca, maxVersion });
        expect([(await post(settings)).code, requests]).toEqual(["handshake_failed", []]);
      }
      const { settings } = await connectorWith(procura, { maxVersion });
      expect((await post({ url: settings.url })).code).toBe("handshake_failed");
    },
  );

  test("a connection that drops after the request is not taken for a failed handshake", async () => {
    await expect(
      post((await connectorWith(procura, { answer: () => undefined })).settings),
    ).rejects.toThrow();
  });

  test("a key that is not the certificate's is named as the fault", async () => {
    const { settings } = await connectorWith({ ...procura, key: stranger.key });
    expect((await post(settings)).code).toBe("secret_unusable");
  });

  test("the token endpoint is shown the certificate too, which can stand for a secret", async () => {
    const answer = ({ url, body, headers }) =>
      url === "/token"
        ? [200, { access_token: new URLSearchParams(body).get("client_id"), token_type: "bearer" }]
        : [headers.authorization === "Bearer procura" ? 201 : 403];
    const { settings } = await connectorWith(procura, { answer });
    expect(
      (await post({ ...settings, oauth2: { ...oauth2Of(settings.url), clientSecret: undefined } })).status,
    ).toBe(201);
  });
});
