import { idSchema } from "../../../kernel/catalogue/names";
import { defineSection } from "../section";

/** The id of a group, or null for none. */
export const escalationGroup = defineSection({
  schema: idSchema.nullable(),
  compare(group, realm) {
    if (group !== (realm.state.escalationGroup ?? null))
      realm.add({ kind: "escalation.set", group: group ?? undefined }, () => []);
  },
  write: ({ state }) => state.escalationGroup ?? null,
});
