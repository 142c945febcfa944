import { createHmac, timingSafeEqual } from "node:crypto";
import { z } from "zod";
import { newSalt } from "../../adapters/keys/salt";
import type { Gateway } from "../../engine/gateway";
import { accessRecords } from "../../features/people/access-records";
import { isRefusal, parseWith, refuse, type Refusal } from "../../kernel/refusal";
import { personSignatureSchema } from "../../kernel/signing/signature";
import { signerOf } from "../../kernel/signing/signers";
import { signedAt, type Claim } from "../../kernel/signing/statement";
import type { RealmState } from "../../kernel/state";

// A person signs in by signing a challenge with a key that the log already holds for them.

const CHALLENGE_LIFE_MS = 5 * 60_000;

const answered = accessRecords<{ expires: number }>("challenge");

const proofSchema = z.object({
  challenge: z.string().regex(/^\d{1,16}\.[\w-]{36}\.[0-9a-f]{64}$/),
  /** A passkey's credential id, or a browser key's thumbprint. */
  handle: z.string(),
  signature: personSignatureSchema.omit({ person: true, kid: true }),
});

export type KeyProof = z.infer<typeof proofSchema>;

const sealed = (secret: string, text: string) =>
  `${text}.${createHmac("sha256", secret).update(`challenge ${text}`).digest("hex")}`;

const claimOf = (challenge: string) => ({ kind: "session.start", subject: challenge, replaces: 0 });

/** The challenge carries its own expiry under a MAC, so that handing one to a stranger stores nothing. */
export function signInClaim(gateway: Gateway, secret: string): Claim {
  // The answer may be what confirms this machine's clock, and moves realm time up to it.
  const issued = Math.max(gateway.now(), gateway.realmClock.fault() ? gateway.clock.wall() : 0);
  const challenge = sealed(secret, `${issued + CHALLENGE_LIFE_MS}.${newSalt()}`);
  return { realm: gateway.peek().identity?.genesis ?? null, ...claimOf(challenge) };
}

function holderOf({ people }: RealmState, handle: string) {
  return [...people.values()].flatMap(({ id, keys }) =>
    [...keys].flatMap(([kid, key]) =>
      kid === handle || key.credential === handle ? [{ person: id, kid }] : [],
    ),
  );
}

const unknownKey = refuse(
  "unauthenticated",
  "unknown_key",
  "This key is not enrolled. A new key works once two admins have signed for it",
);
const staleChallenge = refuse("unauthenticated", "stale_challenge", "That took too long. Try again");

/** The id of the person who answered the challenge. Each challenge lets in one person, once. */
export async function personOfProof(
  gateway: Gateway,
  secret: string,
  input: unknown,
): Promise<string | Refusal> {
  const proof = parseWith(proofSchema, input);
  if (isRefusal(proof)) return proof;
  const { challenge, handle, signature } = proof;
  const expires = parseInt(challenge);
  const expected = sealed(secret, challenge.slice(0, challenge.lastIndexOf(".")));
  if (!timingSafeEqual(Buffer.from(expected), Buffer.from(challenge)) || gateway.now() >= expires) {
    return staleChallenge;
  }
  const signerAt = (time: number) =>
    gateway.read((state) => {
      // A credential id is its holder's own word, so several keys may claim one. The signature tells them apart.
      const signers = holderOf(state, handle).map((holder) =>
        signerOf(state, claimOf(challenge), { ...signature, ...holder }, { crypto: gateway.crypto, time }),
      );
      return signers.find((signer) => !isRefusal(signer)) ?? signers[0] ?? unknownKey;
    });
  const { realmClock } = gateway;
  if (realmClock.isInQuestion() && !isRefusal(await signerAt(signedAt(signature))))
    realmClock.hear("caller", signedAt(signature));
  const person = await signerAt(gateway.now());
  if (isRefusal(person)) return realmClock.fault() ?? person;
  const spent = await answered.update(gateway, challenge, (used) => (used ? staleChallenge : { expires }));
  return isRefusal(spent) ? spent : person.id;
}
