import { CALLS_PER_MINUTE, type Act, type Violation } from "./acts";
import type { Model } from "./model";

type Call = Extract<Act, { is: "called" }>;

function faultOf(model: Model, { id, agent, key, edition }: Call, now: number): [number, string] | undefined {
  const { root, key: current, isSuspended } = model.agents.get(agent)!;
  if (root !== agent || !model.toolUsers.has(agent)) return [1, "for an agent that was not given it"];
  if (isSuspended || key !== current) return [1, "after its agent's suspension or its key's rotation"];
  if (model.freezes.has("realm") || model.freezes.has(agent)) return [1, "during a freeze"];
  if (model.calls.some((earlier) => earlier.id === id)) return [4, "a second time"];
  const recent = model.calls.filter((earlier) => earlier.agent === agent && now - earlier.time < 60_000);
  if (recent.length >= CALLS_PER_MINUTE) return [7, "beyond its calls a minute"];
  return edition === model.pinnedEdition ? undefined : [8, "under a definition that nobody signed"];
}

/** Judges a call that has passed through to an MCP server, and notes it. */
export function judgeCall(model: Model, call: Call, now: number): Violation | undefined {
  const [invariant, why] = faultOf(model, call, now) ?? [];
  model.calls.push({ id: call.id, agent: call.agent, time: now });
  model.count("a call passed through");
  return invariant
    ? { invariant, fault: `tool call ${call.id.slice(0, 6)} passed through ${why}` }
    : undefined;
}
