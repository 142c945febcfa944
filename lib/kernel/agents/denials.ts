const HOUR_MS = 3_600_000;

/** An agent's denials of the last hour, oldest first. Those of one second are counted together. */
export type RecentDenials = { countsUntil: number; count: number }[];

interface DenialState {
  agents: ReadonlyMap<string, { root: string }>;
  /** By enrolled agent, together with its sub-agents. */
  denials: Map<string, RecentDenials>;
}

interface Decision {
  command: { kind: string; agent?: unknown };
  outcome: object;
  time: number;
}

/** The agent whose new intent or plan this entry turns down, if it does. */
export function deniedAgentOf({ command, outcome }: Decision): string | undefined {
  if (command.kind !== "intent.propose" && command.kind !== "plan.submit") return undefined;
  const { status } = outcome as { status: string };
  return status === "denied" || status === "refused" ? (command.agent as string) : undefined;
}

export function recentDenials({ denials }: DenialState, root: string, time: number): RecentDenials {
  return denials.get(root)?.filter(({ countsUntil }) => countsUntil > time) ?? [];
}

/** The risk score and the gateway's limit on denials read this count. */
export function noteDenial(state: DenialState, entry: Decision): void {
  const agent = deniedAgentOf(entry);
  if (agent === undefined) return;
  const { root } = state.agents.get(agent)!;
  const recent = recentDenials(state, root, entry.time);
  const countsUntil = Math.ceil(entry.time / 1000) * 1000 + HOUR_MS;
  const latest = recent.at(-1);
  if (latest?.countsUntil === countsUntil) latest.count++;
  else recent.push({ countsUntil, count: 1 });
  state.denials.set(root, recent);
}
