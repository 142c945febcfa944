import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { calculateJwkThumbprint, importJWK, SignJWT } from "jose";

/** An outside program that knows only the protocol and an agent's file. */
export function outsideAgent(file) {
  const { url, aud, agent, grant, key, model, example } = file;

  async function sign(typ, claims = {}) {
    return new SignJWT({ iss: agent, aud, ...claims })
      .setProtectedHeader({ alg: "EdDSA", typ, kid: await calculateJwkThumbprint(key) })
      .setIssuedAt()
      .setExpirationTime("2m")
      .sign(await importJWK(key, "EdDSA"));
  }

  async function post(path, typ, claims) {
    const request = {
      method: "POST",
      headers: { "content-type": "application/jose" },
      body: await sign(typ, claims),
    };
    return (await fetch(`${url}/api/v1/${path}`, request)).json();
  }

  async function get(path) {
    const headers = { authorization: `Bearer ${await sign("procura-access+jwt")}` };
    return (await fetch(`${url}/api/v1/${path}`, { headers })).json();
  }

  const propose = (action, claims = {}) =>
    post("intents", "procura-intent+jwt", { jti: randomUUID(), grant, model, action, ...claims });

  return {
    ...file,
    sign,
    post,
    get,
    propose,
    /** The agent's example payment with this amount and a fresh reference, which the answer repeats. */
    async pay(amount, params = {}, claims = {}) {
      const all = { ...example.params, amount, reference: `E2E-${randomUUID().slice(0, 8)}`, ...params };
      const summary = `Invoice ${all.reference} is due.`;
      const answer = await propose({ ...example, params: all }, { case: { summary }, ...claims });
      return { ...answer, reference: all.reference };
    },
    async batch(actions) {
      const headers = { authorization: `Bearer ${await sign("procura-access+jwt")}` };
      const upload = { method: "POST", headers, body: JSON.stringify(actions) };
      const { digest: lines } = await (await fetch(`${url}/api/v1/documents`, upload)).json();
      return post("batches", "procura-batch+jwt", { jti: randomUUID(), grant, model, lines });
    },
    /** The intent once it is final, or as it stands after 15 seconds. */
    outcome: (id) => get(`intents/${id}?wait=15`),
  };
}

export const agentIn = (folder, name) =>
  outsideAgent(JSON.parse(readFileSync(join(folder, "agents", `${name}.json`), "utf8")));
