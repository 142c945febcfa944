import { z } from "zod";
import { checkSigner } from "../agents/check-signer";
import { digestSchema, idSchema } from "../catalogue/names";
import { sealedActionSchema, type SealedAction } from "../catalogue/sealed-action";
import { defineCommand, type EntryOf } from "../command";
import { canonical } from "../crypto/canonical";
import { compiled } from "../crypto/compiled";
import { readJson } from "../crypto/json";
import { tagSchema } from "../crypto/tag";
import { proposalSchema, sourceSchema } from "../intents/proposal";
import { checkAction, checkRoom } from "../intents/propose-intent";
import { isRefusal, parseWith, refuse, type Refusal } from "../refusal";
import type { RealmState } from "../state";
import { MAX_BATCH_LINES } from "./request";
import type { Intake } from "./state";

export const KNOWN_BATCH = "known_batch";

/** A batch counts once against the cap on held intents, so its lines need a cap of their own. */
const MAX_WAITING_LINES = 20_000;

const linesSchema = z.array(sealedActionSchema).min(1).max(MAX_BATCH_LINES);
const batchKey = (id: string) => `batch ${id}`;

function checkRoomForLines(state: RealmState, root: string, more: number): Refusal | undefined {
  let lines = more;
  for (const batch of state.batches.values()) {
    if (state.agents.get(batch.agent)!.root === root) lines += batch.lines.size;
  }
  return lines > MAX_WAITING_LINES
    ? refuse("throttled", "too_many_held", "An agent has at most 20,000 lines of batches waiting at once")
    : checkRoom(state, root);
}

const schema = proposalSchema
  .pick({ id: true, agent: true, grant: true, model: true, case: true, requesters: true })
  .extend({
    kind: z.literal("batch.submit"),
    request: sourceSchema.options[0].omit({ kind: true }),
    /** The digest of the attachment that holds the lines as the agent wrote them. */
    document: digestSchema,
    /** The tag of the digest that the agent signed, which tells a repeat from a reused jti. */
    content: tagSchema,
    /** The digest of the object that holds the sealed lines. */
    lines: digestSchema,
    /** The person who uploaded the lines, who may then not approve them. */
    suppliedBy: idSchema.optional(),
  });

export function intakeOf(
  { command, index, time }: Pick<EntryOf<z.infer<typeof schema>, object>, "command" | "index" | "time">,
  lines: string[],
): Intake {
  const { id, agent, grant, model, suppliedBy, requesters, request } = command;
  return {
    id,
    agent,
    grant,
    model,
    case: command.case,
    kid: request.kid,
    suppliedBy,
    requesters,
    index,
    time,
    lines,
    totals: new Map(),
  };
}

/** Takes in a signed batch. The entries that follow it decide its lines, one each. */
export const submitBatch = defineCommand({
  schema,
  type: "batch.submitted",
  reads: (_state, { id }) => [batchKey(id)],
  attachments: ({ request, document }) => [request.envelope, document],
  decide(state, command, { history, objects, time }): { size: number } | Refusal {
    const known = history.get(batchKey(command.id));
    if (known) {
      return known.content === command.content
        ? refuse("conflict", KNOWN_BATCH, "This batch has already been decided")
        : refuse("conflict", "idempotency_conflict", "This jti has already been used for different lines");
    }
    const unsigned = checkSigner(state, command.agent, command.request, time);
    const json = unsigned ?? readJson(objects?.[command.lines] ?? "");
    const lines = isRefusal(json) ? json : parseWith(compiled(linesSchema), json.value, "invalid_lines");
    if (isRefusal(lines)) return lines;
    for (const [position, action] of lines.entries()) {
      const fault = checkAction(state, { action });
      if (fault) return { ...fault, message: `Line ${position + 1}: ${fault.message}` };
    }
    const { root } = state.agents.get(command.agent)!;
    return checkRoomForLines(state, root, lines.length) ?? { size: lines.length };
  },
  remember: (history, _state, { command: { id, content } }) => history.set(batchKey(id), { content }),
  apply(state, entry, { crypto, objects }) {
    const { agent, suppliedBy } = entry.command;
    const enrolled = state.agents.get(state.agents.get(agent)!.root)!;
    if (suppliedBy) enrolled.keyHolders = [...new Set([...(enrolled.keyHolders ?? []), suppliedBy])];
    const actions = JSON.parse(objects![entry.command.lines]!) as SealedAction[];
    state.intake = intakeOf(
      entry,
      actions.map((action) => crypto.digest(canonical(action))),
    );
  },
});
