import { z } from "zod";
import { changeDefinition, type Change } from "../../kernel/all-changes";
import type { RealmState } from "../../kernel/state";

/** What `procura apply` and `procura payees` found. It holds ids and no details, since it ends up in build logs. */
export const outcomeSchema = z.object({
  changes: z.array(z.object({ kind: z.string(), target: z.string() })),
  notes: z.array(z.string()),
  /** The pending change. Absent when there is no difference, or it was only checked. */
  draft: z.object({ id: z.string(), wasPending: z.boolean() }).optional(),
});

export type Outcome = z.infer<typeof outcomeSchema>;

/** One line for each thing that a change touches. */
export function changesIn(change: Change, { grants }: RealmState): Outcome["changes"] {
  const { kind } = change;
  if (kind === "grant.issue") return [{ kind, target: `grant of ${change.agent}` }];
  if ("grant" in change) return [{ kind, target: `grant of ${grants.get(change.grant)!.agent}` }];
  if (kind === "payees.set")
    return change.payees.map(({ id, blocked }) => ({
      kind,
      target: `payee ${id}${blocked ? " (blocked)" : ""}`,
    }));
  return changeDefinition(change)
    .targets(change)
    .map((target) => ({ kind, target }));
}
