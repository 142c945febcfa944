import { calculateJwkThumbprint, CompactSign, compactVerify, exportJWK, generateKeyPair } from "jose";
import { describe, expect, test } from "vitest";
import { publicPart } from "../../kernel/crypto/public-key";
import { thumbprint } from "../../kernel/crypto/thumbprint";
import { portablePrimitives } from "../../verify/portable-primitives";
import { nodePrimitives } from "./node-primitives";
import { softwareSigner } from "./software-key";

// A verifier in a browser must reach the verdict that the gateway reached, on good and bad input alike.
describe.each([
  ["node", nodePrimitives],
  ["portable", portablePrimitives],
])("%s primitives", (_, crypto) => {
  test.each(["EdDSA", "ES256"])("accept what jose signs with %s, and nothing altered", async (alg) => {
    const { publicKey, privateKey } = await generateKeyPair(alg);
    const key = publicPart(await exportJWK(publicKey));
    expect(thumbprint(crypto, key)).toBe(await calculateJwkThumbprint(key));
    // Half of all ECDSA signatures have a high s, so several rounds meet both halves.
    for (let round = 0; round < 8; round++) {
      const jws = await new CompactSign(Buffer.from(`pay ${round} €`))
        .setProtectedHeader({ alg })
        .sign(privateKey);
      const signed = jws.slice(0, jws.lastIndexOf("."));
      const signature = crypto.fromBase64(jws.split(".")[2], "base64url");
      expect(crypto.verify(key, signed, signature)).toBe(true);
      expect(crypto.verify(key, `${signed}A`, signature)).toBe(false);
    }
  });

  test("make signatures that jose accepts", async () => {
    const signer = softwareSigner();
    const signed = ['{"alg":"EdDSA"}', "pay 5 €"].map((part) => crypto.toBase64(part, "base64url")).join(".");
    const signature = signer.sign(signed);
    expect(crypto.verify(signer.publicKey, signed, signature)).toBe(true);
    const { payload } = await compactVerify(
      `${signed}.${crypto.toBase64(signature, "base64url")}`,
      signer.publicKey,
    );
    expect(Buffer.from(payload).toString()).toBe("pay 5 €");
  });

  test("refuse degenerate keys and signatures without throwing", () => {
    const filled = (byte) => Buffer.alloc(32, byte).toString("base64url");
    const identity = Buffer.alloc(32).fill(1, 0, 1);
    const keys = [
      { kty: "OKP", crv: "Ed25519", x: identity.toString("base64url") },
      { kty: "OKP", crv: "Ed25519", x: filled(0xff) },
      { kty: "EC", crv: "P-256", x: filled(0), y: filled(0) },
      { kty: "EC", crv: "P-256", x: filled(7), y: filled(9) },
    ];
    const signatures = [
      Buffer.concat([identity, Buffer.alloc(32)]),
      Buffer.alloc(64),
      Buffer.alloc(64, 0xff),
      Buffer.alloc(3),
    ];
    for (const key of keys) {
      for (const signature of signatures) expect(crypto.verify(key, "anything", signature)).toBe(false);
    }
  });

  test.each(["QQ", "QR==", "QQ== ", "-_-_", "Q"])("refuse %j as base64", (text) => {
    expect(crypto.fromBase64(text, "base64")).toBeUndefined();
  });

  test("hash a lone surrogate as the replacement character", () => {
    expect(crypto.digest("a\ud800")).toBe(nodePrimitives.digest("a\ufffd"));
  });
});
