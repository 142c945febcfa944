import { canonical } from "../crypto/canonical";

/** A signature may be made at most this long before it is logged. It bounds how long nonces are kept. */
export const MAX_SIGNATURE_LIFE_MS = 24 * 3_600_000;

/** Generous, because it is measured on the signer's clock and checked on the server's. */
export const USUAL_SIGNATURE_LIFE_MS = 3_600_000;

/** What the signer's clock said, if the signature has the usual life. */
export const signedAt = ({ expires }: { expires: number }) => expires - USUAL_SIGNATURE_LIFE_MS;

/** What a person is asked to sign. */
export interface Claim {
  /** The leaf hash of the realm's first entry; null only for that entry itself. */
  realm: string | null;
  /** A kind of change, such as `grant.issue`, or of vote, such as `vote.approve`. */
  kind: string;
  /** The digest of the change or the ballot. */
  subject: string;
  /** The index of the entry that last set what this replaces, or 0. */
  replaces: number;
}

export interface Statement extends Claim {
  nonce: string;
  expires: number;
}

/** The text that a browser key signs. A passkey's challenge is its SHA-256. */
export function statementText({ realm, kind, subject, replaces, nonce, expires }: Statement): string {
  return `procura-statement/1\n${canonical({ realm, kind, subject, replaces, nonce, expires })}`;
}
