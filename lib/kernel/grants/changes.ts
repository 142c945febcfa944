import { z } from "zod";
import { digestSchema, idSchema } from "../catalogue/names";
import { defineChange, missing, taken } from "../change";
import { grantNamed } from "../lookup";
import { refuse } from "../refusal";
import { addGrant, checkNewLink } from "./new-link";
import { termsSchema } from "./terms";

const targets = ({ grant }: { grant: string }) => [`grant ${grant}`];
const alreadyRevoked = refuse("conflict", "grant_revoked", "This grant has been revoked");

export const issueGrant = defineChange({
  schema: z.strictObject({
    kind: z.literal("grant.issue"),
    parent: digestSchema.optional(),
    agent: idSchema,
    terms: termsSchema,
  }),
  type: "grant.issued",
  targets: () => [],
  check(state, { parent, agent, terms }, { id, time }) {
    if (state.grants.has(id)) return taken("This very grant", "terms.label");
    if (state.agents.get(agent)?.root !== agent) return missing(`agent ${agent}`, "agent");
    const above = parent === undefined ? undefined : grantNamed(state, parent);
    if (parent !== undefined && !above) return missing("such parent grant", "parent");
    return checkNewLink(state, terms, above, time);
  },
  apply(state, { parent, agent, terms }, { id, time, signers }) {
    addGrant(state, {
      id,
      parent: parent && grantNamed(state, parent)!.id,
      agent,
      terms,
      issuers: signers,
      issuedAt: time,
    });
  },
});

/** New terms for a grant, which keeps its usage, its children and its held intents. */
export const renewGrant = defineChange({
  schema: z.strictObject({ kind: z.literal("grant.renew"), grant: digestSchema, terms: termsSchema }),
  type: "grant.renewed",
  targets,
  check(state, change, { time }) {
    const grant = state.grants.get(change.grant);
    if (!grant?.issuers.length) return missing("such grant signed by admins", "grant");
    if (grant.revokedAt !== undefined) return alreadyRevoked;
    return checkNewLink(state, change.terms, state.grants.get(grant.parent ?? ""), time);
  },
  apply(state, change, { id, signers }) {
    const grant = state.grants.get(change.grant)!;
    grant.terms = change.terms;
    grant.issuers = [...new Set([...grant.issuers, ...signers])];
    state.renewals.set(id, grant.id);
  },
});

export const revokeGrant = defineChange({
  schema: z.strictObject({ kind: z.literal("grant.revoke"), grant: digestSchema }),
  type: "grant.revoked",
  alone: true,
  targets,
  check(state, change) {
    const grant = state.grants.get(change.grant);
    if (!grant) return missing("such grant", "grant");
    return grant.revokedAt === undefined ? undefined : alreadyRevoked;
  },
  apply: (state, { grant }, { time }) => void (state.grants.get(grant)!.revokedAt = time),
});
