import { drafterSchema } from "../../../kernel/signing/drafters";
import { keySchema } from "../key";
import { listSection } from "../list-section";

export const drafters = listSection({
  things: "drafting keys",
  item: drafterSchema.extend({ key: keySchema }),
  defaults: (name) => ({ name }),
  held: ({ state }) => [...state.drafters.values()].map(({ id, name, key }) => ({ id, name, key })),
  set: (drafter) => ({ kind: "drafter.set", ...drafter }),
  remove: (id) => ({ kind: "drafter.remove", id }),
});
