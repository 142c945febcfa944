import type { ApprovalRequest } from "../approvals/approval-request";
import { escalationStageDue } from "../approvals/escalation-stage";
import type { Obligation } from "../approvals/obligation";
import { importersOf } from "../approvals/voters";
import type { CheckedIntent } from "../intents/normal-form";
import type { OpenIntent } from "../intents/open-intent";
import { revalidate } from "../intents/revalidate";
import { totalsOf } from "../money/totals";
import type { RealmState } from "../state";
import type { OpenBatch } from "./state";

interface WaitingLine {
  /** Counted from 1. */
  line: number;
  intent: OpenIntent;
  checked: CheckedIntent;
}

/** The lines that a vote on the batch would decide now, in order. */
export function waitingLines(state: RealmState, batch: OpenBatch, time: number): WaitingLine[] {
  return [...batch.lines].flatMap((id) => {
    const intent = state.intents.get(id)!;
    const checked = revalidate(state, intent, time);
    return "ground" in checked ? [] : [{ line: intent.index - batch.index, intent, checked }];
  });
}

const namesApprovers = (due: Obligation) => due.kind === "approval" && due.stages.length > 0;

/** A batch needs everything that any of its lines needs, from people who may sign for its totals. */
export function approvalRequestOfBatch(
  { approvals, chased, raised }: OpenBatch,
  lines: WaitingLine[],
): ApprovalRequest {
  const obligations = new Map(
    lines.flatMap(({ intent }) =>
      intent.obligations.map(
        (due) => [`${due.kind} ${due.code} ${JSON.stringify("stages" in due && due.stages)}`, due] as const,
      ),
    ),
  );
  // Lines differ, for segregation of duties, only in who changed their payees or uploaded their records.
  const parties = new Map(
    lines.map(({ checked }) => [
      `${checked.counterparty?.changedBy} ${checked.record?.uploadedBy} ${importersOf(checked.findings)}`,
      checked,
    ]),
  );
  const totalsFor = (some: WaitingLine[]) => totalsOf(some.map(({ checked }) => checked.exposure));
  const ordinary = lines.filter(({ intent }) => !intent.obligations.some(namesApprovers));
  return {
    obligations: [...obligations.values(), ...raised],
    approvals,
    chased,
    parties: [...parties.values()],
    totals: totalsFor(lines),
    ordinary: ordinary.length > 0 && ordinary.length < lines.length ? totalsFor(ordinary) : undefined,
    isBatch: true,
  };
}

function firstToExpire({ intents }: RealmState, { lines }: OpenBatch): OpenIntent {
  let first: OpenIntent | undefined;
  for (const id of lines) {
    const line = intents.get(id)!;
    if (!first || line.deadline < first.deadline) first = line;
  }
  return first!;
}

/** When the first of a batch's lines expires. */
export const deadlineOfBatch = (state: RealmState, batch: OpenBatch) => firstToExpire(state, batch).deadline;

export const escalationOfBatch = (state: RealmState, batch: OpenBatch, time: number) =>
  escalationStageDue(state, { ...firstToExpire(state, batch), chased: batch.chased }, time);
