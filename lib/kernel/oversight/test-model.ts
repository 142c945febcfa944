import { z } from "zod";
import { idSchema, textSchema } from "../catalogue/names";
import { defineCommand } from "../command";
import { refuse, type Refusal } from "../refusal";
import { driftedRates, type DriftRate, type Tally } from "./drift";
import { DRIFT_SHIFT, endProbation, testableAgainst } from "./probation";

interface Outcome {
  previous: string;
  baseline: Tally;
  current: Tally;
  drifted: DriftRate[];
}

/** Compares a model version with the one before, once. If it has drifted, only two admins can end its probation. */
export const testModel = defineCommand({
  schema: z.strictObject({ kind: z.literal("model.test"), agent: idSchema, model: textSchema(129) }),
  type: (_command, { drifted }: Outcome) => (drifted.length > 0 ? "model.drifted" : "model.accepted"),
  decide(state, { agent: id, model }): Outcome | Refusal {
    const agent = state.agents.get(id);
    const samples = agent && testableAgainst(state, agent, model);
    if (!samples) return refuse("conflict", "not_ready", "This version is not due to be tested");
    const { previous, tally, current } = samples;
    return {
      previous,
      baseline: { ...tally },
      current: { ...current },
      drifted: driftedRates(tally, current, DRIFT_SHIFT),
    };
  },
  apply(state, { command: { agent, model }, outcome: { previous, baseline, drifted }, time }) {
    state.oversight.models.get(agent)!.get(model)!.test = { time, previous, baseline, drifted };
    if (drifted.length === 0) endProbation(state.agents.get(agent)!, model);
  },
});
