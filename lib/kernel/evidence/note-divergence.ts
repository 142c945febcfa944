import { z } from "zod";
import { defineCommand } from "../command";
import { refuse, type Refusal } from "../refusal";

/** A witness has seen entries that this log lacks. It only takes authority away, so it needs no proof. */
export const noteDivergence = defineCommand({
  schema: z.strictObject({
    kind: z.literal("log.diverge"),
    witness: z.string().max(300),
    /** The witness's last checkpoint, if it gave one. */
    checkpoint: z.string().max(8000).optional(),
  }),
  type: "log.diverged",
  decide({ evidence }, { witness }): Record<string, never> | Refusal {
    if (evidence.divergence) return refuse("conflict", "already_halted", "The log has already diverged");
    const known = evidence.witnessing.witnesses.some(({ vkey }) => vkey === witness);
    return known ? {} : refuse("absent", "not_found", "There is no such witness");
  },
  apply({ evidence }, { command: { witness, checkpoint }, index }) {
    evidence.divergence = { witness, checkpoint, index };
  },
});
