import { z } from "zod";
import { defineChange, type ChangeDefinition } from "../change";
import { refuse } from "../refusal";
import { copyForChange } from "./copy-state";
import { madeAs, startTrial } from "./trial";

/** The changes that say how the realm is set up, and so may be signed together. Acts and people's keys may not. */
export const PART_KINDS = [
  "account.set",
  "agent.enforce",
  "agent.enrol",
  "agent.observe",
  "agent.update",
  "budget.remove",
  "budget.set",
  "attributes.set",
  "calendar.set",
  "channel.remove",
  "channel.set",
  "checks.set",
  "connector.set",
  "cover.end",
  "cover.set",
  "directory.remove",
  "directory.set",
  "drafter.remove",
  "drafter.set",
  "escalation.set",
  "expectation.remove",
  "expectation.set",
  "grant.issue",
  "grant.renew",
  "grant.revoke",
  "group.set",
  "library.publish",
  "operation.define",
  "panel.set",
  "payees.set",
  "person.enrol",
  "person.update",
  "policy.publish",
  "rates.set",
  "reviewer.set",
  "settings.set",
  "witnessing.set",
] as const;

export type PartKind = (typeof PART_KINDS)[number];

export const MAX_PARTS = 2000;

type AnyChange = { kind: string };

/** Many changes as one. Each is checked as the earlier ones leave the realm, and either all are made or none. */
export function changeOfParts<All extends Record<PartKind, { schema: z.ZodType<AnyChange> }>>(all: All) {
  type Part = z.output<All[PartKind]["schema"]>;
  const definitionOf = ({ kind }: AnyChange) => all[kind as PartKind] as ChangeDefinition<AnyChange>;
  const schemas = PART_KINDS.map((kind) => all[kind].schema) as unknown as [z.ZodObject];
  const targetsOf = (parts: Part[]) => parts.flatMap((part) => definitionOf(part).targets(part));

  return defineChange<{ kind: "config.apply"; asOf: number; parts: Part[] }>({
    since: 2,
    schema: z.strictObject({
      kind: z.literal("config.apply"),
      /** The time from which the dates that its author left open were counted. */
      asOf: z.int().min(0).max(8.64e15),
      parts: z
        .array(z.discriminatedUnion("kind", schemas) as unknown as z.ZodType<Part>)
        .min(1)
        .max(MAX_PARTS, `A change has at most ${MAX_PARTS} parts`),
    }),
    type: "config.applied",
    // Each is a difference from the realm as it was, so whichever is made first overtakes the others.
    targets: ({ parts }) => ["config", ...targetsOf(parts)],
    profiles: ({ parts }) => parts.flatMap((part) => definitionOf(part).profiles?.(part) ?? []),
    check(state, { parts }, context) {
      const targets = targetsOf(parts);
      // Each part is shown against the realm as it stands, which would mislead if another had changed that first.
      if (new Set(targets).size < targets.length)
        return refuse("invalid", "invalid_change", "Two parts change the same thing", "parts");
      const trial = startTrial(copyForChange(state), context);
      for (const [position, part] of parts.entries()) {
        const fault = trial.tryPart(definitionOf(part), part);
        if (fault)
          return { ...fault, message: `Part ${position + 1}: ${fault.message}`, field: `parts.${position}` };
      }
      return trial.finish();
    },
    apply(state, { parts }, made) {
      for (const part of parts) definitionOf(part).apply(state, part, madeAs(part, made));
    },
  });
}
