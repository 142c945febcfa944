import { readAs, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { foldText } from "../../kernel/catalogue/sealed-action";
import { hasEnded } from "../../kernel/grants/new-link";
import { groupBy } from "../../kernel/group-by";
import { hasRole } from "../../kernel/lookup";
import { refuse } from "../../kernel/refusal";
import type { Agent, RealmState } from "../../kernel/state";
import { queueEntries } from "../queue/queue-entries";
import { boundOf } from "./bounds";
import { figuresOf, PERIOD_SECONDS } from "./exposure";
import { OVERSEERS } from "./names";

const PAGE_ROWS = 50;
const BY_NAME = new Intl.Collator("en");

export type AgentStatus = "active" | "observed" | "suspended" | "frozen";

export interface AgentView extends Agent {
  status: AgentStatus;
  frozen: boolean;
  observed: boolean;
  ownerSuspended: boolean;
  version: number;
}

function agentView(state: RealmState, agent: Agent): AgentView {
  const frozen = state.freezes.has(`agent ${agent.id}`);
  const observed = state.observations.has(agent.id);
  return {
    ...agent,
    status: agent.suspended ? "suspended" : frozen ? "frozen" : observed ? "observed" : "active",
    frozen,
    observed,
    ownerSuspended: state.people.get(agent.owner)!.suspended,
    version: state.versions.get(`agent ${agent.id}`) ?? 0,
  };
}

const possibleOwners = ({ people }: RealmState) =>
  [...people.values()].flatMap(({ id, suspended }) => (suspended ? [] : id));

/** Enrolled agents in order of name, each with the grants that it holds and its worst case over a day. */
export function listAgents(
  gateway: Gateway,
  caller: PersonCaller,
  filter: { q?: string; status?: string; cursor?: string },
) {
  const { q = "", status, cursor } = filter;
  return readAs(gateway, caller, OVERSEERS, (state, person, time) => {
    const matching = [...state.agents.values()]
      .filter(({ id, root, name }) => id === root && (!q || foldText(`${id} ${name}`).includes(foldText(q))))
      .map((agent) => agentView(state, agent))
      .filter((agent) => !status || agent.status === status)
      .sort((left, right) => BY_NAME.compare(left.name, right.name));
    const start = Math.max(
      0,
      matching.findIndex(({ id }) => id === cursor),
    );
    const page = matching.slice(start, start + PAGE_ROWS);
    const held = new Map(page.map(({ id }) => [id, 0]));
    for (const grant of state.grants.values()) {
      if (held.has(grant.agent) && !hasEnded(state, grant, time))
        held.set(grant.agent, held.get(grant.agent)! + 1);
    }
    const queued = groupBy([...queueEntries(state, person, time)], ({ agent }) => agent);
    return {
      rows: page.map((agent) => ({
        ...agent,
        grants: held.get(agent.id)!,
        held: queued.get(agent.id)?.length ?? 0,
        daily: figuresOf(
          boundOf(state, { of: "agent", id: agent.id })({ from: time, seconds: PERIOD_SECONDS.day }),
        ),
      })),
      next: matching[start + PAGE_ROWS]?.id,
      owners: possibleOwners(state),
      mayEdit: hasRole(person, "admin"),
    };
  });
}

/** A sub-agent's id gives the enrolled agent that it descends from. */
export function readAgent(gateway: Gateway, caller: PersonCaller, id: string) {
  return readAs(gateway, caller, OVERSEERS, (state, person, time) => {
    const agent = state.agents.get(state.agents.get(id)?.root ?? "");
    if (!agent) return refuse("absent", "not_found", "There is no such agent");
    const subAgents = [...state.grants.values()].filter(
      (grant) => grant.agent.startsWith(`${agent.id}.`) && !hasEnded(state, grant, time),
    );
    return {
      ...agentView(state, agent),
      subAgents: subAgents.length,
      owners: possibleOwners(state),
      mayEdit: hasRole(person, "admin"),
    };
  });
}
