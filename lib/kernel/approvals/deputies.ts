import { z } from "zod";
import { idSchema } from "../catalogue/names";
import { defineChange, missing } from "../change";
import { hasRole } from "../lookup";
import { refuse } from "../refusal";

const MAX_ASSIGNMENT_MS = 366 * 86_400_000;
const timeSchema = z.int().min(0).max(8.64e15);
const targets = ({ absent }: { absent: string }) => [`cover ${absent}`];
const invalid = (message: string, field: string) => refuse("invalid", "invalid_cover", message, field);

export const assignDeputy = defineChange({
  schema: z.strictObject({
    kind: z.literal("cover.set"),
    absent: idSchema,
    deputy: idSchema,
    from: timeSchema,
    until: timeSchema,
  }),
  type: "cover.set",
  targets,
  check(state, change, { time }) {
    for (const field of ["absent", "deputy"] as const) {
      if (!hasRole(state.people.get(change[field]), "approver")) return invalid("Choose an approver", field);
    }
    const { absent, deputy, from, until } = change;
    if (absent === deputy) return invalid("Nobody can cover for themselves", "deputy");
    if (until <= Math.max(from, time))
      return invalid("The cover must end after it begins, and after now", "until");
    return until - from > MAX_ASSIGNMENT_MS ? invalid("A cover lasts at most a year", "until") : undefined;
  },
  apply: (state, { absent, deputy, from, until }) =>
    void state.deputies.set(absent, { absent, deputy, from, until }),
});

export const endDeputyAssignment = defineChange({
  schema: z.strictObject({ kind: z.literal("cover.end"), absent: idSchema }),
  type: "cover.ended",
  alone: true,
  targets,
  check: (state, { absent }) =>
    state.deputies.has(absent) ? undefined : missing(`cover for ${absent}`, "absent"),
  apply: (state, { absent }) => void state.deputies.delete(absent),
});

export const setEscalation = defineChange({
  schema: z.strictObject({ kind: z.literal("escalation.set"), group: idSchema.optional() }),
  type: "escalation.set",
  targets: () => ["escalation"],
  check: ({ groups }, { group }) =>
    group === undefined || groups.has(group) ? undefined : missing(`group ${group}`, "group"),
  apply: (state, { group }) => void (state.escalationGroup = group),
});
