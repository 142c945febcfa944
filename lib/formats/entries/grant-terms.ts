import { isEntry, type Entry } from "../../kernel/all-commands";
import type { Contents } from "../../kernel/crypto/attachment";
import { canonical } from "../../kernel/crypto/canonical";
import { readJws, type Jws } from "../../kernel/crypto/jws";
import type { Primitives } from "../../kernel/crypto/primitives";
import { delegationSchema, GRANT_TYPE } from "../../kernel/grants/delegate-grant";
import type { Terms } from "../../kernel/grants/terms";
import { changesMadeBy } from "./changes";

export interface TermsSet {
  grant: string;
  terms: Terms;
  how: "issued" | "renewed" | "narrowed";
  /** Nobody, when an agent narrowed its own grant. */
  signers: string[];
}

/** The grants to which an entry gives terms. */
export function termsSetBy(crypto: Primitives, entry: Entry, objects: Contents | undefined): TermsSet[] {
  if (isEntry(entry, "grant.delegate")) {
    const { claims } = readJws(crypto, objects![entry.command.request]!, GRANT_TYPE) as Jws;
    return [
      {
        grant: entry.outcome.grant,
        terms: delegationSchema.parse(claims).terms,
        how: "narrowed",
        signers: [],
      },
    ];
  }
  if (!isEntry(entry, "change.sign")) return [];
  const { signers, kind } = entry.outcome;
  const issued = changesMadeBy("grant.issue", entry, objects).map((change): TermsSet => {
    const grant = kind === "grant.issue" ? entry.command.change : crypto.digest(canonical(change));
    return { grant, terms: change.terms, how: "issued", signers };
  });
  const renewed = changesMadeBy("grant.renew", entry, objects).map(({ grant, terms }): TermsSet => ({
    grant,
    terms,
    how: "renewed",
    signers,
  }));
  return [...issued, ...renewed];
}
