import { groupSchema } from "../../../kernel/people/groups";
import { listSection } from "../list-section";

export const groups = listSection({
  things: "groups",
  item: groupSchema,
  defaults: (name) => ({ name }),
  held: ({ state }) => state.groups.values(),
  set: (group) => ({ kind: "group.set", ...group }),
});
