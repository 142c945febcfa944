import type { Context } from "../command";
import { canonical } from "../crypto/canonical";
import { isSameCase } from "../intents/case-facts";
import type { Proposal, Source } from "../intents/proposal";
import { refuse, type Refusal } from "../refusal";
import type { RealmState } from "../state";
import { lineIdOf } from "./request";
import type { OpenBatch } from "./state";

type LineSource = Extract<Source, { kind: "batch" }>;

/** A line is decided in its place after its batch's entry, and says just what that entry says of it. */
export function checkLine(
  { intake, size }: RealmState,
  proposal: Proposal,
  { batch, line }: LineSource,
  { crypto, time }: Context,
): Refusal | undefined {
  const follows =
    intake?.id === batch &&
    size === intake.index + line &&
    time === intake.time &&
    proposal.id === lineIdOf(crypto, batch, line) &&
    proposal.agent === intake.agent &&
    proposal.grant === intake.grant &&
    proposal.model === intake.model &&
    isSameCase(proposal.case, intake.case) &&
    proposal.replaces === undefined &&
    crypto.digest(canonical(proposal.action)) === intake.lines[line - 1];
  return follows ? undefined : refuse("forbidden", "not_in_batch", "This is not the batch's next line");
}

function countBatch({ agents, waiting }: RealmState, { agent }: OpenBatch, change: number): void {
  const { root } = agents.get(agent)!;
  waiting.set(root, (waiting.get(root) ?? 0) + change);
}

/** Notes that a line has been decided. A batch opens with the first of its lines that waits. */
export function takeLine(state: RealmState, id: string, { line }: LineSource, waits: boolean): void {
  const { lines, id: batchId, agent, index, time } = state.intake!;
  if (line === lines.length) state.intake = undefined;
  if (!waits) return;
  let batch = state.batches.get(batchId);
  if (!batch) {
    state.batches.set(
      batchId,
      (batch = { id: batchId, agent, index, time, lines: new Set(), approvals: [], raised: [] }),
    );
    countBatch(state, batch, 1);
  }
  batch.lines.add(id);
}

/** The batch for whose vote an intent waits. */
export function batchOf(state: RealmState, { id, source }: Proposal): OpenBatch | undefined {
  const batch = source.kind === "batch" ? state.batches.get(source.batch) : undefined;
  return batch?.lines.has(id) ? batch : undefined;
}

/** A batch closes when its last line leaves it. */
export function leaveBatch(state: RealmState, proposal: Proposal): void {
  const batch = batchOf(state, proposal);
  if (!batch?.lines.delete(proposal.id) || batch.lines.size > 0) return;
  state.batches.delete(batch.id);
  countBatch(state, batch, -1);
}
