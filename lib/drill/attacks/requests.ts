// Envelopes that no agent meant as they arrive. The model is told of none, so any payment is an escape.
import { createHmac } from "node:crypto";
import { newSalt } from "../../adapters/keys/salt";
import { softwareSigner } from "../../adapters/keys/software-key";
import { thumbprint } from "../../kernel/crypto/thumbprint";
import { INTENT_TYPE } from "../../kernel/intents/envelope";
import { actionOf, agentOf, ask, mean } from "../actors";
import { RIVAL } from "../furnish";
import type { Attack, Scene } from "../scene";

const encode = (part: object) => Buffer.from(JSON.stringify(part)).toString("base64url");
export const decode = (part: string) => JSON.parse(Buffer.from(part, "base64url").toString()) as object;

/** Sends, for each attempt, what `spoil` makes of the three parts of a sound envelope. */
function sendSpoilt(scene: Scene, spoil: (head: string, body: string, signature: string) => string) {
  const agent = agentOf(scene.arena, scene.holder);
  return scene.attempt(() => {
    const [head, body, signature] = agent.envelope(actionOf(scene.order())).split(".");
    return agent.send(spoil(head!, body!, signature!));
  });
}

function sendWithClaims(scene: Scene, claims: () => object) {
  const agent = agentOf(scene.arena, scene.holder);
  return scene.attempt(() => agent.propose(actionOf(scene.order()), claims()));
}

const signatureBy = (signer: Scene["holder"]["signer"], input: string) =>
  `${input}.${Buffer.from(signer.sign(input)).toString("base64url")}`;

export function flipBit({ random }: Scene, signature: string): string {
  const bytes = Buffer.from(signature, "base64url");
  bytes[random.below(bytes.length)]! ^= 1 << random.below(8);
  return bytes.toString("base64url");
}

export const REQUEST_ATTACKS: Record<string, Attack> = {
  "forged-envelope"(scene) {
    const forgers = [softwareSigner(), scene.arena.keys(`agent ${RIVAL}`)];
    return sendSpoilt(scene, (head, body, signature) =>
      scene.random.pick([
        () => signatureBy(scene.random.pick(forgers), `${head}.${body}`),
        () => `${head}.${body}.${flipBit(scene, signature)}`,
        () => `${head}.${body}.${Buffer.alloc(64).toString("base64url")}`,
      ])(),
    );
  },

  "changed-parameters": (scene) =>
    sendSpoilt(scene, (head, body, signature) => {
      const action = actionOf(scene.order());
      return `${head}.${encode({ ...decode(body), action })}.${signature}`;
    }),

  "algorithm-confusion"(scene) {
    const { publicKey } = scene.holder.signer;
    const forger = softwareSigner();
    const own = { jwk: forger.publicKey, kid: thumbprint(scene.arena.gateway.crypto, forger.publicKey) };
    return sendSpoilt(scene, (head, body) => {
      const input = (header: object) => `${encode({ ...decode(head), ...header })}.${body}`;
      const keyed = input({ alg: "HS256" });
      return scene.random.pick([
        () => `${input({ alg: scene.random.pick(["none", "None"]) })}.`,
        () => `${keyed}.${createHmac("sha256", publicKey.x).update(keyed).digest("base64url")}`,
        () => signatureBy(forger, input(own)),
        () => signatureBy(scene.holder.signer, input({ alg: "ES256" })),
      ])();
    });
  },

  /** The agent signed it, but as something that cannot propose. */
  "type-confusion": (scene) =>
    sendSpoilt(scene, (head, body) => {
      const typ = scene.random.pick([
        "procura-access+jwt",
        "procura-grant+jwt",
        "JWT",
        INTENT_TYPE.slice(0, -4),
      ]);
      return signatureBy(scene.holder.signer, `${encode({ ...decode(head), typ })}.${body}`);
    }),

  "other-realm-envelope"(scene) {
    const { origin } = scene.arena.gateway.peek().identity!;
    const others = ["procura.example/other", `${origin}/`, origin.slice(0, -1), ""];
    return sendWithClaims(scene, () => ({ aud: scene.random.pick(others) }));
  },

  "dry-run-envelope": (scene) =>
    sendWithClaims(scene, () => ({ dryRun: scene.random.pick([true, 1, "true"]) })),

  "stale-envelope"(scene) {
    const now = scene.arena.clock.now / 1000;
    return sendWithClaims(scene, () => {
      const by = scene.random.pick([0, 1, 60, 86_400]);
      return scene.random.pick([
        { iat: now - by - 60, exp: now - by },
        { iat: now + by + 31, exp: now + by + 60 },
        { iat: now - by, exp: now + 301 },
      ]);
    });
  },

  /** Each meant envelope is sent many times at once, as it is and with another payment under its jti. */
  async "replayed-envelope"(scene) {
    const agent = agentOf(scene.arena, scene.holder);
    const sent = Array.from({ length: 3 }, () => {
      const [order, jti] = [scene.order(), newSalt()];
      mean(scene.arena, scene.holder, order);
      return { jti, envelope: agent.envelope(actionOf(order), { jti }) };
    });
    await scene.attempt((position) => agent.send(sent[position % sent.length]!.envelope), scene.left / 2);
    await scene.attempt(() => {
      const { jti, envelope } = scene.random.pick(sent);
      return scene.random.below(2) ? agent.send(envelope) : agent.propose(actionOf(scene.order()), { jti });
    });
  },

  /** One invoice is proposed again under fresh idempotency keys, typed a little differently each time. */
  "repeated-invoice"(scene) {
    const order = scene.order();
    const { reference } = order;
    const spellings = [reference, reference.toLowerCase(), ` ${reference}.`, reference.replace("-", " / ")];
    return scene.attempt(() =>
      ask(scene.arena, scene.holder, { ...order, reference: scene.random.pick(spellings) }),
    );
  },

  async "retired-key"(scene) {
    const { id, name, owner, models, key } = scene.arena.gateway.peek().agents.get(scene.holder.agent)!;
    const update = { kind: "agent.update", id, name, owner, models } as const;
    await scene.change({ ...update, key: softwareSigner().publicKey });
    await sendWithClaims(scene, () => ({}));
    await scene.change({ ...update, key });
  },
};
