import { z } from "zod";
import { idSchema, labelSchema } from "../../../kernel/catalogue/names";
import { keySchema } from "../key";
import { listSection } from "../list-section";

export const reviewers = listSection({
  things: "reviewers",
  item: z.strictObject({
    id: idSchema,
    name: labelSchema,
    family: idSchema,
    key: keySchema,
    simulated: z.boolean(),
  }),
  defaults: (name) => ({ name, simulated: false }),
  held: ({ state }) =>
    [...state.oversight.reviewers.values()].map(({ id, name, family, key, simulated }) => ({
      id,
      name,
      family,
      key,
      simulated,
    })),
  set: (reviewer) => ({ kind: "reviewer.set", ...reviewer }),
});
