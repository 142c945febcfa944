import type { Meter } from "../grants/meter";

export const WOULD_BE = ["executed", "held", "denied"] as const;
export type WouldBe = (typeof WOULD_BE)[number];

/** One period in which an agent and its sub-agents are observed, with the counters that only they use. */
export interface Observation {
  agent: string;
  /** The entry that began it, and that entry's time. */
  index: number;
  time: number;
  /** By grant, in place of each grant's own. Those of budgets are under `budgets`. */
  meters: Map<string, Map<string, Meter>>;
  /** What people would have been asked to approve, in place of what they did. */
  approvedAmounts: Map<string, { minor: bigint; time: number; group: string }[]>;
}

interface Observing {
  agents: ReadonlyMap<string, { root: string }>;
  observations: ReadonlyMap<string, Observation>;
}

/** Undefined while the agent is enforced. */
export const observationOf = ({ agents, observations }: Observing, agent: string) =>
  observations.size === 0 ? undefined : observations.get(agents.get(agent)?.root ?? "");
