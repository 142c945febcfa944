import type { Reason } from "../approvals/obligation";
import type { Meter } from "./meter";
import type { Terms } from "./terms";

/** One link of a chain. A renewal replaces its terms and keeps the rest, usage and children included. */
export interface Grant {
  /** The digest of what was first signed. */
  id: string;
  parent: string | undefined;
  agent: string;
  terms: Terms;
  /** Every admin who signed this link or a renewal of it. Empty when a holder narrowed it for a sub-agent. */
  issuers: string[];
  issuedAt: number;
  revokedAt: number | undefined;
  /** By `meterKey`. */
  meters: Map<string, Meter>;
}

/** The links from the root down to `leaf`. */
export function chainTo(grants: ReadonlyMap<string, Grant>, leaf: Grant): Grant[] {
  const chain = [leaf];
  for (let link = leaf; link.parent !== undefined; chain.push(link)) link = grants.get(link.parent)!;
  return chain.reverse();
}

/** Why a chain confers nothing at `time`, if that is so. */
export function lapseOf(chain: Grant[], time: number): Reason | undefined {
  for (const { id, terms, revokedAt } of chain) {
    if (revokedAt !== undefined) return { code: "grant_revoked", grant: id };
    if (time >= terms.expires) return { code: "grant_expired", grant: id };
    if (time < terms.notBefore) return { code: "grant_not_yet_valid", grant: id };
  }
  return undefined;
}

export function expiryOf(chain: Grant[]): number {
  return Math.min(...chain.map(({ terms }) => terms.expires));
}
