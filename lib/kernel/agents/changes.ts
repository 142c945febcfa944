import { z } from "zod";
import { idSchema, labelSchema } from "../catalogue/names";
import { defineChange, missing, reasonSchema, taken } from "../change";
import { publicKeySchema } from "../crypto/public-key";
import { thumbprint } from "../crypto/thumbprint";
import { forgetModels } from "../oversight/probation";
import { refuse, type Refusal } from "../refusal";
import type { RealmState } from "../state";

const agentSchema = z.strictObject({
  id: idSchema,
  name: labelSchema,
  owner: idSchema,
  key: publicKeySchema,
  models: z.array(labelSchema).max(100),
});

const targets = ({ id }: { id: string }) => [`agent ${id}`];

function checkOwner(state: RealmState, owner: string): Refusal | undefined {
  const person = state.people.get(owner);
  if (!person) return missing(`person ${owner}`, "owner");
  return person.suspended
    ? refuse("invalid", "person_suspended", "The owner is suspended", "owner")
    : undefined;
}

export const checkEnrolled = (state: RealmState, { id }: { id: string }) =>
  state.agents.get(id)?.root === id ? undefined : missing(`agent ${id}`);

export const enrolAgent = defineChange({
  schema: agentSchema.extend({ kind: z.literal("agent.enrol") }),
  type: "agent.enrolled",
  targets,
  check: (state, { id, owner }) =>
    state.agents.has(id) ? taken(`An agent with the id ${id}`) : checkOwner(state, owner),
  apply(state, { id, name, owner, key, models }, { crypto }) {
    state.agents.set(id, {
      id,
      root: id,
      name,
      owner,
      key,
      kid: thumbprint(crypto, key),
      models,
      suspended: false,
    });
  },
});

/** Also how a key is rotated. The old key stops working at once, and what it signed is cancelled. */
export const updateAgent = defineChange({
  schema: agentSchema.extend({ kind: z.literal("agent.update") }),
  type: "agent.updated",
  targets,
  check: (state, change) => checkEnrolled(state, change) ?? checkOwner(state, change.owner),
  apply(state, { id, name, owner, key, models }, { crypto, time }) {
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
    Object.assign(agent, { name, owner, key, kid, models });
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
