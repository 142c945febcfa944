import { z } from "zod";
import { idSchema, labelSchema } from "../catalogue/names";
import { defineChange, missing } from "../change";
import { refuse } from "../refusal";
import { endProbation } from "./probation";

/** Accepts a model version before its sample is full, or although it has drifted. */
export const acceptModel = defineChange({
  schema: z.strictObject({ kind: z.literal("probation.end"), agent: idSchema, model: labelSchema }),
  type: "probation.ended",
  targets: ({ agent }) => [`agent ${agent}`],
  check(state, { agent: id, model }) {
    const agent = state.agents.get(id);
    if (!agent) return missing(`agent ${id}`, "agent");
    return agent.models.includes(model)
      ? refuse("conflict", "not_on_probation", "This version is not on probation", "model")
      : undefined;
  },
  apply: (state, { agent, model }) => endProbation(state.agents.get(agent)!, model),
});
