import { z } from "zod";
import { agentIdSchema } from "../agents/request";
import { changeDefinition, readChange, type Change, type ChangeKind } from "../all-changes";
import { digestSchema, labelSchema } from "../catalogue/names";
import { missing } from "../change";
import { defineCommand } from "../command";
import { isRefusal, refuse, type Refusal } from "../refusal";
import type { Author, RealmState } from "../state";
import { dropExpiredChanges, lapseOfChange, pendingChanges } from "./pending";
import { currentChange, profilesSigned } from "./sign-change";

/** How many unsigned drafts one author may have waiting. A directory sends a whole department at once. */
const MAX_DRAFTS = { operator: 20, key: 20, agent: 20, directory: 2000 };

const authorSchema = z.strictObject({
  of: z.enum(["operator", "key", "agent", "directory"]),
  id: agentIdSchema,
});

const unsignedBy = (state: RealmState, { of, id }: Author) =>
  [...pendingChanges(state).values()].filter(
    ({ proposer, author }) => proposer === undefined && author?.of === of && author.id === id,
  );

/** Puts a change before those who may sign it. It counts as no signature, so it needs none of its own. */
export const draftChange = defineCommand({
  since: 2,
  schema: z.strictObject({
    kind: z.literal("change.draft"),
    change: digestSchema,
    replaces: z.int().min(0),
    author: authorSchema,
    /** It takes the place of its author's earlier draft on this topic, unless somebody has signed that. */
    topic: labelSchema.optional(),
  }),
  type: "change.drafted",
  attachments: profilesSigned,
  decide(state, command, context): { kind: ChangeKind } | Refusal {
    const { change: id, author, topic } = command;
    const change = currentChange(state, command, context.objects);
    if (isRefusal(change)) return change;
    if (author.of === "key" && !state.drafters.has(author.id)) return missing(`drafting key ${author.id}`);
    if (author.of === "agent" && !state.agents.has(author.id)) return missing(`agent ${author.id}`);
    const pending = pendingChanges(state).get(id);
    if (pending && !lapseOfChange(state, pending, context.time))
      return refuse("conflict", "already_pending", "This very change is already waiting for signatures");
    const others = unsignedBy(state, author).filter(
      (other) => (!topic || other.topic !== topic) && !lapseOfChange(state, other, context.time),
    );
    if (others.length >= MAX_DRAFTS[author.of])
      return refuse("throttled", "too_many_drafts", `${others.length} drafts of yours are waiting already`);
    return changeDefinition(change).check(state, change, { ...context, id }) ?? { kind: change.kind };
  },
  apply(state, { command: { change: id, replaces, author, topic }, index, time }, { objects }) {
    dropExpiredChanges(state, time);
    for (const other of unsignedBy(state, author))
      if ((topic && other.topic === topic) || lapseOfChange(state, other, time))
        state.pending.delete(other.id);
    const change = readChange(objects?.[id]) as Change;
    state.pending.delete(id);
    state.pending.set(id, { id, change, proposer: undefined, author, topic, replaces, index, time });
  },
});
