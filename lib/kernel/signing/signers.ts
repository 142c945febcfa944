import type { Context } from "../command";
import { refuse, type Refusal } from "../refusal";
import type { Settings } from "../settings/settings";
import type { Person, RealmState } from "../state";
import { signsStatement, type PersonKey, type PersonSignature } from "./signature";
import { MAX_SIGNATURE_LIFE_MS, type Claim } from "./statement";

const nonceKey = ({ person, nonce }: PersonSignature) => `${person} ${nonce}`;

/** Checks one signature against one key. */
export function checkSignature(
  key: PersonKey,
  claim: Claim,
  signature: PersonSignature,
  { host }: Settings,
  { crypto, time }: Pick<Context, "crypto" | "time">,
): Refusal | undefined {
  const { nonce, expires } = signature;
  if (time >= expires || expires > time + MAX_SIGNATURE_LIFE_MS) {
    return refuse(
      "forbidden",
      "signature_expired",
      "The signature has expired, or expires too late. Sign again",
    );
  }
  if (!signsStatement(crypto, key, { ...claim, nonce, expires }, signature, host)) {
    return refuse("forbidden", "bad_signature", "The signature does not cover this exact subject");
  }
  return undefined;
}

/** The person in good standing who made this signature over this claim, for the first time. */
export function signerOf(
  state: RealmState,
  claim: Omit<Claim, "realm">,
  signature: PersonSignature,
  context: Pick<Context, "crypto" | "time">,
): Person | Refusal {
  const person = state.people.get(signature.person);
  const key = person?.keys.get(signature.kid);
  if (!person || !key)
    return refuse("forbidden", "unknown_signer", "This key is not enrolled for this person");
  if (person.suspended) return refuse("forbidden", "person_suspended", "This person is suspended");
  if (key.kind === "browser" && !state.settings.browserKeys) {
    return refuse("forbidden", "passkey_required", "This realm accepts only passkeys");
  }
  if (state.nonces.has(nonceKey(signature))) {
    return refuse("conflict", "signature_replayed", "This signature has already been counted");
  }
  const realm = state.identity!.genesis;
  return checkSignature(key, { ...claim, realm }, signature, state.settings, context) ?? person;
}

/** Notes that a signature has counted, and forgets the oldest ones once they could no longer count anyway. */
export function consumeSignature({ nonces }: RealmState, signature: PersonSignature, time: number): void {
  for (const [key, expires] of nonces) {
    if (expires > time) break;
    nonces.delete(key);
  }
  nonces.set(nonceKey(signature), signature.expires);
}
