import { createHash, createPublicKey, verify } from "node:crypto";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { listen } from "../../adapters/listen";
import { issueReaderToken } from "../../features/evidence/readers";
import { orThrow } from "../../kernel/refusal";
import { DAY_MS } from "../../testing/rig";
import { witnessedRig } from "../../verify/testing/small-log";
import { trustOf } from "../../verify/trust";
import { logDoor } from "./log";

async function served() {
  const rig = await witnessedRig();
  const server = createServer(logDoor([rig.gateway]));
  const port = await listen(server, 0);
  onTestFinished(() => server.close().closeAllConnections());
  const get = (path, token) =>
    fetch(`http://127.0.0.1:${port}/log/${path}`, {
      headers: token ? { authorization: `Bearer ${token}` } : {},
    });
  const tokenOf = async (person) =>
    orThrow(await issueReaderToken(rig.gateway, rig.cast.caller(person), { days: 1 })).token;
  return { ...rig, get, tokenOf };
}

const sha256 = (...dependencies) => createHash("sha256").update(Buffer.concat(dependencies)).digest();

/** RFC 6962 section 2.1, as written there. */
function rootOf(hashes) {
  if (hashes.length === 1) return hashes[0];
  const split = 2 ** Math.ceil(Math.log2(hashes.length) - 1);
  return sha256(Buffer.of(1), rootOf(hashes.slice(0, split)), rootOf(hashes.slice(split)));
}

test("a client that shares no code with ours gets from entry tiles to the signed root", async () => {
  const { gateway, bot, bundle, get, tokenOf } = await served();
  await Promise.all(Array.from({ length: 100 }, () => bot.pay("1.00 EUR")));
  await bundle();
  const token = await tokenOf("finn");
  const bytesAt = async (path) => Buffer.from(await (await get(`main/${path}`, token)).arrayBuffer());

  const [body, signatures] = (await bytesAt("checkpoint")).toString().split("\n\n");
  const [, size, root] = body.split("\n");
  const x = Buffer.from(trustOf(gateway.crypto, gateway.peek()).log.replace(/^[^+]+\+\w{8}\+/, ""), "base64")
    .subarray(1)
    .toString("base64url");
  const signature = Buffer.from(signatures.split(/\s/)[2], "base64").subarray(4);
  expect(
    verify(
      null,
      Buffer.from(`${body}\n`),
      createPublicKey({ format: "jwk", key: { kty: "OKP", crv: "Ed25519", x } }),
      signature,
    ),
  ).toBe(true);

  const hashes = [];
  for (const tile of ["000", `001.p/${size - 256}`]) {
    const [first, entries] = [hashes.length, await bytesAt(`tile/entries/${tile}`)];
    for (let at = 0; at < entries.length; at += 2 + entries.readUInt16BE(at)) {
      hashes.push(sha256(Buffer.of(0), entries.subarray(at + 2, at + 2 + entries.readUInt16BE(at))));
    }
    expect(await bytesAt(`tile/0/${tile}`)).toEqual(Buffer.concat(hashes.slice(first)));
  }
  expect(rootOf(hashes).toString("base64")).toBe(root);
  expect(await bytesAt("tile/1/000.p/1")).toEqual(rootOf(hashes.slice(0, 256)));
  for (const path of ["main/tile/0/001", "main/tile/0/1", "main/tile/2/000.p/1", "other/checkpoint"])
    expect((await get(path)).status).toBe(404);
});

test("entries need a reader's token, which ends with its time and its person", async () => {
  const { gateway, cast, clock, bundle, get, tokenOf, bot } = await served();
  await bundle();
  const statuses = (token) =>
    Promise.all(
      ["tile/entries/000.p/1", "bundle?after=1", "feed?after=1"].map(
        async (path) => (await get(`main/${path}`, token)).status,
      ),
    );
  const [finn, ada] = [await tokenOf("finn"), await tokenOf("ada")];
  expect(await statuses(finn)).toEqual([200, 200, 200]);
  for (const token of [
    undefined,
    "junk",
    finn.slice(0, -4),
    bot.sign("procura-reader+jwt", { sub: "finn", since: clock.now }),
  ]) {
    expect(await statuses(token)).toEqual([401, 401, 401]);
  }
  expect(await issueReaderToken(gateway, cast.caller("cleo"), { days: 1 })).toMatchObject({
    refused: "forbidden",
  });
  orThrow(await cast.change({ kind: "person.suspend", id: "finn" }));
  expect(await statuses(finn)).toEqual([401, 401, 401]);
  clock.now += DAY_MS;
  expect(await statuses(ada)).toEqual([401, 401, 401]);
});
