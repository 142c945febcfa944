import type { Reason } from "../approvals/obligation";
import type { RealmState } from "../state";
import { deniedAgentOf } from "./denials";

interface Decision {
  command: { kind: string };
  outcome: object;
  time: number;
}

/** A freeze denies whatever an agent asks, which says nothing about the agent. */
const FREEZES = ["realm_frozen", "agent_frozen", "operation_frozen"];

function rejectedAgentOf(state: RealmState, { command, outcome }: Decision): string | undefined {
  if ((outcome as { status?: string }).status !== "rejected") return undefined;
  const { subject, batch, plan } = command as { subject?: { id: string }; batch?: string; plan?: string };
  if (command.kind === "intent.vote") return state.intents.get(subject!.id)!.proposal.agent;
  if (command.kind === "batch.vote") return state.batches.get(batch!)!.agent;
  return command.kind === "plan.vote" ? state.plans.get(plan!)!.submission.agent : undefined;
}

/** How a decision counts against a breaker, with the times of those like it in the window. `state` is from before it. */
function strikeOf(state: RealmState, decision: Decision) {
  const denied = deniedAgentOf(decision);
  const id = denied ?? rejectedAgentOf(state, decision);
  if (id === undefined) return undefined;
  const agent = state.agents.get(state.agents.get(id)!.root)!;
  const kind = denied ? "denials" : "rejections";
  const most = agent.breaker?.[kind];
  const { grounds, ground = grounds?.[0] } = decision.outcome as { grounds?: Reason[]; ground?: Reason };
  const isOfFreeze = ground && !ground.rule && FREEZES.includes(ground.code);
  if (!most || isOfFreeze || state.freezes.has(`agent ${agent.id}`)) return undefined;
  const since = decision.time - agent.breaker!.seconds * 1000;
  const times = [...(agent.strikes?.[kind] ?? []).filter((time) => time > since), decision.time];
  return { agent, kind, times, trips: times.length >= most };
}

/** The entry that trips a breaker says so, and so cannot be verified without its freeze. */
export function withTrip<Outcome extends object>(
  state: RealmState,
  decision: Decision & { outcome: Outcome },
) {
  const strike = strikeOf(state, decision);
  return strike?.trips ? { ...decision.outcome, tripped: strike.agent.id } : decision.outcome;
}

/** The agent that an entry froze by tripping its breaker. */
export const trippedBy = ({ outcome }: Pick<Decision, "outcome">) =>
  (outcome as { tripped?: string }).tripped;

/** Counts an entry that is about to be applied. The count starts afresh after a freeze. */
export function noteStrike(state: RealmState, entry: Decision & { index: number }): void {
  const strike = strikeOf(state, entry);
  if (!strike) return;
  const { agent, kind, times, trips } = strike;
  agent.strikes = trips ? undefined : { ...agent.strikes, [kind]: times };
  if (!trips) return;
  const reason = `Its breaker tripped after ${times.length} ${times.length === 1 ? kind.slice(0, -1) : kind}`;
  state.freezes.set(`agent ${agent.id}`, { by: undefined, time: entry.time, reason });
  state.versions.set(`freeze agent ${agent.id}`, entry.index);
  state.changedAt = entry.index;
}
