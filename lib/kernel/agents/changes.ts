import { z } from "zod";
import { attributeValuesSchema, checkValues, valuesAfter } from "../attributes/declared";
import { idSchema, labelSchema } from "../catalogue/names";
import { defineChange, missing, reasonSchema, taken } from "../change";
import { publicKeySchema } from "../crypto/public-key";
import { thumbprint } from "../crypto/thumbprint";
import { forgetModels } from "../oversight/probation";
import { checkAgentTools } from "../pass-through/passed-tools";
import { refuse, type Refusal } from "../refusal";
import type { RealmState } from "../state";
import { breakerSchema } from "./breaker-terms";

const agentSchema = z.strictObject({
  id: idSchema,
  name: labelSchema,
  owner: idSchema,
  key: publicKeySchema,
  models: z.array(labelSchema).max(100),
  tools: z.array(idSchema).max(100).optional(),
  /** Left out, either stays as it is. A breaker of null removes it. */
  attributes: attributeValuesSchema.optional(),
  breaker: breakerSchema.nullish(),
});

const targets = ({ id }: { id: string }) => [`agent ${id}`];

function checkTerms(state: RealmState, terms: z.infer<typeof agentSchema>): Refusal | undefined {
  const { owner, breaker } = terms;
  if (breaker && state.rules < 2)
    return refuse("invalid", "invalid_change", "A breaker needs version 2 of the rules", "breaker");
  const person = state.people.get(owner);
  if (!person) return missing(`person ${owner}`, "owner");
  return person.suspended
    ? refuse("invalid", "person_suspended", "The owner is suspended", "owner")
    : checkValues(state.attributes, "agent", terms);
}

export const checkEnrolled = (state: RealmState, { id }: { id: string }) =>
  state.agents.get(id)?.root === id ? undefined : missing(`agent ${id}`);

export const enrolAgent = defineChange({
  schema: agentSchema.extend({ kind: z.literal("agent.enrol") }),
  type: "agent.enrolled",
  targets,
  check: (state, change) =>
    state.agents.has(change.id)
      ? taken(`An agent with the id ${change.id}`)
      : (checkTerms(state, change) ?? checkAgentTools(state, change.tools)),
  apply(state, { id, name, owner, key, models, tools, attributes, breaker }, { crypto }) {
    state.agents.set(id, {
      id,
      root: id,
      name,
      owner,
      key,
      kid: thumbprint(crypto, key),
      models,
      tools,
      attributes: valuesAfter(attributes),
      breaker: breaker ?? undefined,
      suspended: false,
    });
  },
});

/** Also how a key is rotated. The old key stops working at once, and what it signed is cancelled. */
export const updateAgent = defineChange({
  schema: agentSchema.extend({ kind: z.literal("agent.update") }),
  type: "agent.updated",
  targets,
  check: (state, change) =>
    checkEnrolled(state, change) ?? checkTerms(state, change) ?? checkAgentTools(state, change.tools),
  apply(state, { id, name, owner, key, models, tools, attributes, breaker }, { crypto, time }) {
    const agent = state.agents.get(id)!;
    const kid = thumbprint(crypto, key);
    if (kid !== agent.kid) {
      agent.keyHolders = undefined;
      // Whoever had the old key could have made sub-agents with it, so their grants end with it.
      for (const grant of state.grants.values()) {
        if (grant.issuers.length === 0 && state.agents.get(grant.agent)!.root === id)
          grant.revokedAt ??= time;
      }
    }
    forgetModels(state, agent, models);
    Object.assign(agent, { name, owner, key, kid, models, tools });
    agent.attributes = valuesAfter(attributes, agent.attributes);
    if (breaker !== undefined) agent.breaker = breaker ?? undefined;
  },
});

export const suspendAgent = defineChange({
  schema: z.strictObject({ kind: z.literal("agent.suspend"), id: idSchema, reason: reasonSchema }),
  type: "agent.suspended",
  alone: true,
  targets,
  check: checkEnrolled,
  apply: (state, { id, reason }) =>
    void Object.assign(state.agents.get(id)!, { suspended: true, suspendedFor: reason }),
});

export const reinstateAgent = defineChange({
  schema: z.strictObject({ kind: z.literal("agent.reinstate"), id: idSchema }),
  type: "agent.reinstated",
  targets,
  check: checkEnrolled,
  apply: (state, { id }) =>
    void Object.assign(state.agents.get(id)!, { suspended: false, suspendedFor: undefined }),
});
