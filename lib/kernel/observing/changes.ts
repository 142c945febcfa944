import { z } from "zod";
import { checkEnrolled } from "../agents/changes";
import { idSchema } from "../catalogue/names";
import { defineChange } from "../change";
import { refuse } from "../refusal";

const targets = ({ id }: { id: string }) => [`observation ${id}`];

export const notObserved = refuse("conflict", "not_observed", "This agent is enforced, and not observed");

/** It takes two admins, since an agent that is told `observed` goes on to pay by its own means. */
export const observeAgent = defineChange({
  schema: z.strictObject({ kind: z.literal("agent.observe"), id: idSchema }),
  type: "agent.observed",
  since: 2,
  targets,
  check: (state, change) =>
    state.observations.has(change.id)
      ? refuse("conflict", "agent_observed", "This agent is already observed")
      : checkEnrolled(state, change),
  apply(state, { id }, { index, time }) {
    state.observations.set(id, { agent: id, index, time, meters: new Map(), approvedAmounts: new Map() });
  },
});

/** The agent goes on with the real counters, which nothing that was observed has touched. */
export const enforceAgent = defineChange({
  schema: z.strictObject({ kind: z.literal("agent.enforce"), id: idSchema }),
  type: "agent.enforced",
  since: 2,
  targets,
  check: (state, change) =>
    checkEnrolled(state, change) ?? (state.observations.has(change.id) ? undefined : notObserved),
  apply: (state, { id }) => void state.observations.delete(id),
});
