import { createHash, generateKeyPairSync, privateEncrypt, constants, sign } from "node:crypto";
import { verifyAuthenticationResponse } from "@simplewebauthn/server";
import { isoCBOR } from "@simplewebauthn/server/helpers";
import { describe, expect, test } from "vitest";
import { nodePrimitives } from "../../adapters/keys/node-primitives";
import { portablePrimitives } from "../../verify/portable-primitives";
import { verifyRs256 } from "../crypto/rsa";
import { personKeySchema, personSignatureSchema, signsStatement } from "./signature";
import { statementText } from "./statement";

const HOST = "procura.bank.example";
const STATEMENT = { realm: "r", kind: "freeze.set", subject: "s", replaces: 0, nonce: "n", expires: 1 };
const sha256 = (data) => createHash("sha256").update(data).digest();
const CHALLENGE = sha256(statementText(STATEMENT)).toString("base64url");
const bytes = (text) => new Uint8Array(Buffer.from(text, "base64url"));

const RSA = generateKeyPairSync("rsa", { modulusLength: 2048 });
const RSA_KEY = RSA.publicKey.export({ format: "jwk" });

// Each with its COSE form: the key type, the algorithm, and the parameters that are labelled -1, -2 and -3.
const AUTHENTICATORS = {
  RS256: [RSA, ({ n, e }) => [3, -257, bytes(n), bytes(e)]],
  ES256: [generateKeyPairSync("ec", { namedCurve: "P-256" }), ({ x, y }) => [2, -7, 1, bytes(x), bytes(y)]],
  EdDSA: [generateKeyPairSync("ed25519"), ({ x }) => [1, -8, 6, bytes(x)]],
};

const flipped = (signature) => Buffer.from(signature.map((byte, at) => (at === 20 ? byte ^ 1 : byte)));

const CASES = [
  ["a sound assertion", true, {}],
  ["one from a passkey that is backed up", true, { flags: 0b11101 }],
  ["one with client data of the browser's own", true, { client: { other_keys_can_be_added_here: "x" } }],
  ["a user who is not verified", false, { flags: 0b001 }],
  ["a user who is not present", false, { flags: 0b100 }],
  ["another relying party", false, { host: "bank.example" }],
  ["another origin", false, { client: { origin: "https://other.bank.example" } }],
  ["an origin without TLS", false, { client: { origin: `http://${HOST}` } }],
  ["another challenge", false, { client: { challenge: sha256("other").toString("base64url") } }],
  ["a registration", false, { client: { type: "webauthn.create" } }],
  ["a changed signature", false, { alter: flipped }],
  ["a signature that is cut short", false, { alter: (signature) => signature.subarray(0, -1) }],
];

function assertionBy(privateKey, { flags = 0b101, host = HOST, client, alter = (signature) => signature }) {
  const data = Buffer.concat([sha256(host), Buffer.of(flags, 0, 0, 0, 0)]);
  const json = JSON.stringify({
    type: "webauthn.get",
    challenge: CHALLENGE,
    origin: `https://${HOST}`,
    ...client,
  });
  const hash = privateKey.asymmetricKeyType === "ed25519" ? null : "sha256";
  return {
    signature: alter(sign(hash, Buffer.concat([data, sha256(json)]), privateKey)).toString("base64url"),
    authenticatorData: data.toString("base64url"),
    clientDataJSON: Buffer.from(json).toString("base64url"),
  };
}

function oracle(cose, response) {
  const publicKey = isoCBOR.encode(new Map(cose.map((value, at) => [[1, 3, -1, -2, -3][at], value])));
  return verifyAuthenticationResponse({
    response: { id: "AA", rawId: "AA", type: "public-key", clientExtensionResults: {}, response },
    expectedChallenge: CHALLENGE,
    expectedOrigin: `https://${HOST}`,
    expectedRPID: HOST,
    credential: { id: "AA", publicKey, counter: 0 },
  }).then(
    ({ verified }) => verified,
    () => false,
  );
}

describe.each(Object.entries(AUTHENTICATORS))(
  "an %s passkey",
  (_name, [{ publicKey, privateKey }, coseOf]) => {
    const jwk = publicKey.export({ format: "jwk" });
    const key = personKeySchema.parse({ kind: "passkey", key: jwk });

    test.each(CASES)("%s gives %s, as in SimpleWebAuthn", async (_what, holds, changes) => {
      const response = assertionBy(privateKey, changes);
      const { signature, ...assertion } = response;
      const signed = personSignatureSchema
        .pick({ signature: true, assertion: true })
        .parse({ signature, assertion });
      const ours = [nodePrimitives, portablePrimitives].map((crypto) =>
        signsStatement(crypto, key, STATEMENT, signed, HOST),
      );
      expect([...ours, await oracle(coseOf(jwk), response)]).toEqual([holds, holds, holds]);
    });
  },
);

test("an RSA signature holds only with every byte of its encoding right", () => {
  const message = Buffer.from("message");
  const raw = { key: RSA.privateKey, padding: constants.RSA_NO_PADDING };
  const holds = (encoded) => verifyRs256(nodePrimitives, RSA_KEY, message, privateEncrypt(raw, encoded));
  const tail = `003031300d060960864801650304020105000420${sha256(message).toString("hex")}`;
  const sound = Buffer.from(`0001${tail.padStart(508, "f")}`, "hex");
  expect(holds(sound)).toBe(true);
  const changed = [...sound.keys()].map((place) => sound.map((byte, at) => (at === place ? byte ^ 1 : byte)));
  expect(changed.filter(holds)).toEqual([]);
});

test("a weak RSA key, a second spelling of one, and one that is no passkey are refused", () => {
  const short = generateKeyPairSync("rsa", { modulusLength: 1024 }).publicKey.export({ format: "jwk" });
  const padded = Buffer.concat([Buffer.of(0), bytes(RSA_KEY.n)]).toString("base64url");
  const offered = [short, { ...RSA_KEY, e: "AQ" }, { ...RSA_KEY, n: padded }, { ...RSA_KEY, d: "AA" }]
    .map((key) => ({ kind: "passkey", key }))
    .concat({ kind: "browser", key: RSA_KEY });
  expect(offered.filter((key) => personKeySchema.safeParse(key).success)).toEqual([]);
});
