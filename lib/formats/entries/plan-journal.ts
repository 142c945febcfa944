import { isEntry, type Entry } from "../../kernel/all-commands";
import { attachedText, type Contents } from "../../kernel/crypto/attachment";
import type { Json } from "../../kernel/plans/language/values";
import type { StepAnswer } from "../plans/run/run";

/** The plan that an entry concerns. */
export function planOfEntry(entry: Entry): string | undefined {
  if (isEntry(entry, "intent.propose")) {
    const { source } = entry.command;
    return source.kind === "plan" ? source.plan : undefined;
  }
  if (isEntry(entry, "plan.submit")) return entry.command.id;
  return "plan" in entry.command ? entry.command.plan : undefined;
}

/** What the plan was told at one step. Undefined when that has been erased. */
export function answerIn(
  { command, outcome }: Entry<"plan.answer">,
  attachments: Contents | undefined,
): StepAnswer | undefined {
  if (outcome.failed) return { failed: outcome.failed };
  if (!command.value) return { value: null };
  const content = attachments?.[command.value];
  return content === undefined ? undefined : { value: JSON.parse(attachedText(content)) as Json };
}
