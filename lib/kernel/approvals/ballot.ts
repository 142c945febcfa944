import { canonical } from "../crypto/canonical";
import type { Primitives } from "../crypto/primitives";

export const DECISIONS = ["approve", "reject", "return"] as const;
export type VoteDecision = (typeof DECISIONS)[number];

/** Everything that an approver was shown about one intent. Text is covered through salted digests. */
export interface Ballot {
  intent: string;
  /** The digest of the plain action. */
  action: string;
  /** The digest of the payee's name and bank details as the register holds them. */
  payee: string | null;
  /** The digest of the bank record that a refund or a repair names, or of the facts that were looked up. */
  record?: string | undefined;
  /** The codes of the holds and risk factors that were shown. */
  warnings: string[];
  /** The index of the entry that published the policy. */
  policy: number;
  deadline: number;
}

export function warningsOf(holds: { code: string }[], riskFactors: object): string[] {
  return [...new Set([...holds.map(({ code }) => code), ...Object.keys(riskFactors)])].sort();
}

/** Everything that an approver was shown about a batch. */
export interface BatchBallot {
  batch: string;
  /** The lines that the vote is for, in order. */
  lines: Ballot[];
  /** The numbers of the lines that the voter struck out. */
  struck: number[];
}

/** The subject of a vote's statement. `note` is the digest of the voter's reason, when they give one. */
export function voteDigest(
  crypto: Pick<Primitives, "digest">,
  ballot: object,
  note: string | undefined,
): string {
  return crypto.digest(canonical({ ballot, note }));
}
