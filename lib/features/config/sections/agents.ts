import { z } from "zod";
import { breakerSchema } from "../../../kernel/agents/breaker-terms";
import { enrolAgent } from "../../../kernel/agents/changes";
import { attributeValuesSchema, valuesAfter } from "../../../kernel/attributes/declared";
import { idSchema, labelSchema } from "../../../kernel/catalogue/names";
import { termsSchema } from "../../../kernel/grants/terms";
import { modelSchema } from "../../../kernel/intents/envelope";
import { hasRole } from "../../../kernel/lookup";
import type { Agent, RealmState } from "../../../kernel/state";
import { keyOf, keySchema } from "../key";
import { byId, defineSection, isSame, named, noteKept, unlisted } from "../section";
import { clearing } from "./attributes";

const agentSchema = z.strictObject({
  name: labelSchema.optional(),
  owner: idSchema.optional(),
  key: keySchema.optional(),
  /** The model that it runs. It joins those that are past probation. */
  model: modelSchema.optional(),
  /** All the versions that are past probation, as `family@version`. */
  models: z.array(labelSchema).max(100).optional(),
  /** The MCP connectors whose pass-through tools it gets. */
  tools: z.array(idSchema).max(100).optional(),
  /** Its intents are decided and logged, and nothing is sent. */
  observe: z.boolean().optional(),
  attributes: attributeValuesSchema.optional(),
  breaker: breakerSchema.optional(),
  /** For its grants that give none. */
  depth: termsSchema.shape.depth.optional(),
  plansOnly: termsSchema.shape.plansOnly,
});

export type Agents = Record<string, z.infer<typeof agentSchema>>;

const SIGNED = Object.keys((enrolAgent.schema as unknown as z.ZodObject).shape);

/** What two admins sign about an agent, without what the realm has added. */
const signedOf = (agent: Agent) =>
  Object.fromEntries(Object.entries(agent).filter(([field]) => SIGNED.includes(field)));

const enrolled = ({ agents }: RealmState) => [...agents.values()].filter(({ id, root }) => id === root);

export const agents = defineSection({
  schema: named(idSchema, agentSchema),
  compare(wanted, realm) {
    const { state } = realm;
    const ids = enrolled(state).map(({ id }) => id);
    noteKept(realm, "agents", unlisted(ids, wanted));
    const firstAdmin = [...state.people.values()].find((person) => hasRole(person, "admin"))!;
    for (const [id, given] of Object.entries(wanted)) {
      const { model, observe = false, depth: _depth, plansOnly: _plansOnly, ...fields } = given;
      const held = state.agents.get(id);
      const trusted = given.models ?? held?.models ?? [];
      const declared = model && `${model.family}@${model.version}`;
      const agent = {
        ...fields,
        id,
        attributes: valuesAfter(given.attributes),
        name: given.name ?? held?.name ?? id,
        owner: given.owner ?? held?.owner ?? firstAdmin.id,
        key: given.key ?? held?.key ?? keyOf(realm, "agent", id),
        models: !declared || trusted.includes(declared) ? trusted : [...trusted, declared],
      };
      const cleared = {
        attributes: clearing(agent.attributes, held?.attributes),
        breaker: given.breaker ?? (held?.breaker && null),
      };
      if (!isSame(held && signedOf(held), agent))
        realm.add({ kind: held ? "agent.update" : "agent.enrol", ...agent, ...cleared }, [id]);
      if (observe !== state.observations.has(id))
        realm.add({ kind: observe ? "agent.observe" : "agent.enforce", id }, [id]);
    }
  },
  write: ({ state }) =>
    byId(enrolled(state), (agent) => ({
      ...signedOf(agent),
      observe: state.observations.has(agent.id) || undefined,
    })),
});
