import { nodePolicyEngine } from "../../adapters/cedar/node";
import { nodePrimitives } from "../../adapters/keys/node-primitives";
import { generateJwk, softwareSigner } from "../../adapters/keys/software-key";
import type { Primitives, Signer } from "../../kernel/crypto/primitives";
import type { PublicKey } from "../../kernel/crypto/public-key";
import { tagger } from "../../kernel/crypto/tag";
import { thumbprint } from "../../kernel/crypto/thumbprint";
import type { PolicyEngine } from "../../kernel/policy/engine";

export type Signatures = "real" | "stand-in";

/** What all the realms of one run share. */
export type Stage = ReturnType<typeof openStage>;

/** A hash of the public key and the message. It binds both, as a signature does, but anybody can make it. */
function standIn({ x }: PublicKey, message: string | Uint8Array): Buffer {
  return Buffer.from(nodePrimitives.digest(`${x}\n${message}`), "latin1");
}

/** Cedar takes milliseconds to validate a policy, and a run publishes the same few again and again. */
function rememberingValidations(engine: PolicyEngine): PolicyEngine {
  const answers = new Map<string, ReturnType<PolicyEngine["validate"]>>();
  return {
    ...engine,
    validate(text, operations, realm) {
      const key = text + JSON.stringify([operations, realm?.attributes]);
      return answers.get(key) ?? answers.set(key, engine.validate(text, operations, realm)).get(key)!;
    },
  };
}

export function openStage(signatures: Signatures) {
  const crypto: Primitives =
    signatures === "real"
      ? nodePrimitives
      : { ...nodePrimitives, verify: (key, message, signature) => standIn(key, message).equals(signature) };
  const [byName, byKid] = [new Map<string, Signer & { kid: string }>(), new Map<string, Signer>()];

  function signerNamed(name: string) {
    if (!byName.has(name)) {
      const { publicKey, sign } = softwareSigner(generateJwk(Buffer.from(crypto.sha256(name))));
      const kid = thumbprint(crypto, publicKey);
      const signer: Signer = {
        publicKey,
        sign: signatures === "real" ? sign : (text) => standIn(publicKey, text),
      };
      byName.set(name, { ...signer, kid });
      byKid.set(kid, signer);
    }
    return byName.get(name)!;
  }

  return {
    crypto,
    tag: tagger(crypto, "simulation"),
    policy: rememberingValidations(nodePolicyEngine()),
    signerNamed,
    signerWith: (kid: string) => byKid.get(kid)!,
  };
}
