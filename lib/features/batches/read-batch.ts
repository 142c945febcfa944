import type { AgentCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import type { Entry } from "../../kernel/all-commands";
import { canBeClosed } from "../../kernel/intents/revalidate";
import type { Status } from "../../kernel/intents/status";
import { formatMoney } from "../../kernel/money/money";
import { totalsOf } from "../../kernel/money/totals";
import { isRefusal, refuse, type ExplainedReason, type Refusal } from "../../kernel/refusal";
import { REASONS } from "../intents/explain";
import type { IntentView } from "../intents/intent-view";
import { happeningOf } from "../queue/timeline";
import { findBatch, rowsOfBatch, votesOnBatch } from "./stored-batch";

/** A batch as its agent sees it. */
export interface BatchView {
  id: string;
  /** `held` while any line waits for the batch's vote. */
  status: "held" | "decided";
  size: number;
  counts: Partial<Record<Status, number>>;
  totals: string[];
  /** What approvers wrote when they turned it down or struck lines out. */
  reasons: ExplainedReason[];
  lines: ({ line: number } & Pick<IntentView, "id" | "status" | "wouldBe" | "reasons">)[];
}

export async function readBatch(
  gateway: Gateway,
  caller: AgentCaller,
  id: string,
): Promise<BatchView | Refusal> {
  const batch = await findBatch(gateway, id);
  if (batch?.realm !== caller.realm || batch.agent !== caller.agent)
    return refuse("absent", "not_found", "You have no batch with this id");
  const open = await gateway.read((state) => state.batches.has(id));
  const rows = await rowsOfBatch(gateway, batch);
  const counts: BatchView["counts"] = {};
  const lines = rows.map((row) => {
    const status = row.status as Status;
    counts[status] = (counts[status] ?? 0) + 1;
    return {
      line: Number(row.entry - batch.entry),
      id: row.id,
      status,
      wouldBe: (row.wouldBe as IntentView["wouldBe"] | null) ?? undefined,
      reasons: JSON.parse(row.reasons) as ExplainedReason[],
    };
  });
  const reasons = (await votesOnBatch(gateway, batch)).flatMap((stored) => {
    const { command, outcome } = JSON.parse(stored.leaf) as Entry<"batch.vote">;
    const code = command.decision === "approve" ? command.struck && "struck_out" : outcome.status;
    return code
      ? [{ code, message: [REASONS[code], happeningOf(stored).note].filter(Boolean).join(": ") }]
      : [];
  });
  const amounts = rows.map(({ currency, amountMinor }) =>
    currency ? { currency, minor: amountMinor! } : undefined,
  );
  const totals = totalsOf(amounts).map(formatMoney);
  return { id, status: open ? "held" : "decided", size: batch.size, counts, totals, reasons, lines };
}

/** Withdraws every line whose token is unspent, in one commit. Doing so twice is harmless. */
export async function cancelBatch(
  gateway: Gateway,
  caller: AgentCaller,
  id: string,
): Promise<BatchView | Refusal> {
  const before = await readBatch(gateway, caller, id);
  if (isRefusal(before)) return before;
  const closings = await gateway.read(({ intents }) =>
    before.lines
      .filter((line) => intents.has(line.id) && canBeClosed(intents.get(line.id)!))
      .map(({ id: intent }) => ({ command: { kind: "intent.close", intent, by: "agent" } as const })),
  );
  const [first, ...sequel] = closings;
  const closed = first && (await gateway.submit({ ...first, sequel }));
  // The first line ended by itself in the meantime, and the rest may not have.
  if (isRefusal(closed)) return closed.refused === "conflict" ? cancelBatch(gateway, caller, id) : closed;
  return readBatch(gateway, caller, id);
}
