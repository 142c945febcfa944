import { z } from "zod";
import { authenticateLogged } from "../agents/logged-request";
import { digestSchema, labelSchema } from "../catalogue/names";
import { defineCommand } from "../command";
import { readJws, type Jws } from "../crypto/jws";
import { publicKeySchema } from "../crypto/public-key";
import { thumbprint } from "../crypto/thumbprint";
import { grantNamed } from "../lookup";
import { isRefusal, parseWith, refuse, type Refusal } from "../refusal";
import type { RealmState } from "../state";
import { addGrant, checkNewLink, hasEnded } from "./new-link";
import { termsSchema } from "./terms";

export const GRANT_TYPE = "procura-grant+jwt";

export const delegationSchema = z.object({
  parent: digestSchema,
  subAgent: z.strictObject({ name: labelSchema, key: publicKeySchema }),
  terms: termsSchema,
});

interface Outcome {
  grant: string;
  parent: string;
  /** The new sub-agent. */
  agent: string;
}

function liveSubAgents(state: RealmState, root: string, time: number): number {
  let live = 0;
  for (const grant of state.grants.values()) {
    if (
      grant.issuers.length === 0 &&
      state.agents.get(grant.agent)!.root === root &&
      !hasEnded(state, grant, time)
    )
      live++;
  }
  return live;
}

/** A holder narrows its own grant for a sub-agent. The signed request is an object, so it is checked here. */
export const delegateGrant = defineCommand({
  schema: z.strictObject({ kind: z.literal("grant.delegate"), request: digestSchema }),
  type: "grant.issued",
  decide(state, command, { crypto, objects, time }): Outcome | Refusal {
    const request = authenticateLogged(state, state.agents, objects?.[command.request] ?? "", GRANT_TYPE, {
      crypto,
      time,
    });
    if (isRefusal(request)) return request;
    const delegation = parseWith(delegationSchema, request.claims, "invalid_grant");
    if (isRefusal(delegation)) return delegation;

    const { id: holder, root } = request.signer;
    const grant = crypto.digest(request.signingInput);
    const parent = grantNamed(state, delegation.parent);
    if (state.grants.has(grant))
      return refuse("conflict", "already_exists", "This grant is already registered");
    if (parent?.agent !== holder) return refuse("absent", "not_found", "You hold no such grant", "parent");
    if (state.agents.get(root)!.suspended)
      return refuse("forbidden", "agent_suspended", "This agent is suspended");
    const { maxSubAgentsPerAgent } = state.settings;
    if (liveSubAgents(state, root, time) >= maxSubAgentsPerAgent) {
      return refuse(
        "throttled",
        "too_many_sub_agents",
        `An agent has at most ${maxSubAgentsPerAgent} live sub-agents`,
      );
    }
    return (
      checkNewLink(state, delegation.terms, parent, time) ?? {
        grant,
        parent: parent.id,
        agent: `${root}.${grant.slice(0, 32)}`,
      }
    );
  },
  apply(state, { command, outcome, time }, { crypto, objects }) {
    const { claims } = readJws(crypto, objects![command.request]!, GRANT_TYPE) as Jws;
    const { subAgent, terms } = delegationSchema.parse(claims);
    const { grant, parent, agent } = outcome;
    const holder = state.agents.get(state.grants.get(parent)!.agent)!;
    state.agents.set(agent, { ...holder, ...subAgent, id: agent, kid: thumbprint(crypto, subAgent.key) });
    addGrant(state, { id: grant, parent, agent, terms, issuers: [], issuedAt: time });
  },
});
