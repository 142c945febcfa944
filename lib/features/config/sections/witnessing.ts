import { witnessingSchema, type Witnessing } from "../../../kernel/evidence/witnessing";
import { defineSection, isSame } from "../section";

/** What is left out stays as it is. */
export const witnessing = defineSection({
  schema: witnessingSchema.partial(),
  compare(given, realm) {
    const held = realm.state.evidence.witnessing;
    const wanted = { ...held, ...given } as Witnessing;
    if (!isSame(held, wanted)) realm.add({ kind: "witnessing.set", ...wanted }, []);
  },
  write: ({ state }) => state.evidence.witnessing,
});
