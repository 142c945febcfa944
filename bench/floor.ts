import { randomBytes } from "node:crypto";
import { nodePrimitives } from "../lib/adapters/keys/node-primitives";
import { softwareSigner } from "../lib/adapters/keys/software-key";
import { cpuMicrosEach } from "./measure";

const signer = softwareSigner();

/**
 * What an action's signatures cost alone: verify the envelope, sign the token, verify the token. No message
 * comes twice, since a processor learns the branches of a verification that it repeats.
 */
export function signatureFloorMicros(actions = 10_000): Promise<number> {
  const messages = Array.from({ length: actions }, () => {
    const envelope = randomBytes(700);
    return { envelope, signature: signer.sign(envelope), token: randomBytes(500) };
  });
  return cpuMicrosEach(messages, 1, ([message]) => {
    const { envelope, signature, token } = message!;
    const both =
      nodePrimitives.verify(signer.publicKey, envelope, signature) &&
      nodePrimitives.verify(signer.publicKey, token, signer.sign(token));
    if (!both) throw new Error("A signature did not verify");
  });
}
