import { ed25519 } from "@noble/curves/ed25519.js";
import { canonical } from "@/lib/kernel/crypto/canonical";
import type { PublicKey } from "@/lib/kernel/crypto/public-key";
import { portablePrimitives } from "@/lib/verify/portable-primitives";
import { signatureAt, type BatchChecker, type SignatureBatch } from "@/lib/verify/signatures";
import { transientBytes } from "@/lib/verify/transient";

const ALGORITHMS = { OKP: { name: "Ed25519" }, EC: { name: "ECDSA", namedCurve: "P-256", hash: "SHA-256" } };

const imported = new Map<string, Promise<CryptoKey | undefined>>();

/** Undefined for a key under which nothing verifies. */
async function importKey(key: PublicKey): Promise<CryptoKey | undefined> {
  try {
    // Anybody can sign for a point of small order. The gateway refuses those, and WebCrypto need not.
    const weak =
      key.kty === "OKP" &&
      ed25519.Point.fromBytes(portablePrimitives.fromBase64(key.x, "base64url")!).isSmallOrder();
    return weak
      ? undefined
      : await crypto.subtle.importKey("jwk", key, ALGORITHMS[key.kty], false, ["verify"]);
  } catch (error) {
    if ((error as Error).name !== "NotSupportedError") return undefined;
    throw new Error("This browser cannot check Ed25519 signatures. Use a current one.", { cause: error });
  }
}

function nativeKey(key: PublicKey) {
  const name = canonical(key);
  return imported.get(name) ?? imported.set(name, importKey(key)).get(name)!;
}

/** WebCrypto is several times quicker than JavaScript. */
const checkWithWebCrypto: BatchChecker = async (batch) => {
  const natives = new Map<PublicKey, CryptoKey | undefined>();
  for (const key of new Set(batch.keys)) natives.set(key, await nativeKey(key));
  const holds = batch.keys.map((key, position) => {
    const native = natives.get(key);
    // WebCrypto copies its arguments before it returns.
    const bytes = transientBytes(batch.messages[position]!) as BufferSource;
    return (
      native !== undefined &&
      crypto.subtle.verify(ALGORITHMS[key.kty], native, signatureAt(batch, position), bytes)
    );
  });
  return (await Promise.all(holds)).indexOf(false);
};

/** The second worker's side: it answers each batch in turn, with a position or an error. */
export function serveSignatures(port: MessagePort): void {
  let turn: Promise<unknown> = Promise.resolve();
  port.onmessage = ({ data }: MessageEvent<SignatureBatch>) => {
    const answer = checkWithWebCrypto(data).catch((error: Error) => error);
    turn = turn.then(async () => port.postMessage(await answer));
  };
}

/** The deciding worker's side. */
export function checkerAt(port: MessagePort): BatchChecker {
  const waiting: ((answer: number | Error) => void)[] = [];
  port.onmessage = ({ data }: MessageEvent<number | Error>) => waiting.shift()!(data);
  return (batch) =>
    new Promise((resolve, reject) => {
      waiting.push((answer) => (typeof answer === "number" ? resolve(answer) : reject(answer)));
      port.postMessage(batch, [batch.signatures.buffer]);
    });
}
