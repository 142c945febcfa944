import { expectationSchema } from "../../../kernel/bank/expectation";
import { listSection } from "../list-section";

export const expectedDebits = listSection({
  things: "expected debits",
  item: expectationSchema,
  defaults: (label) => ({ label }),
  held: ({ state }) => state.expectations.values(),
  set: (expectation) => ({ kind: "expectation.set", expectation }),
  remove: (id) => ({ kind: "expectation.remove", id }),
});
