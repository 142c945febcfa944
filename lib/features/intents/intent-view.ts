import type { Intent } from "../../../prisma/generated/sqlite/client";
import type { Progress } from "../../adapters/store/writes";
import type { Action } from "../../kernel/catalogue/action";
import type { Status } from "../../kernel/intents/status";
import type { WouldBe } from "../../kernel/observing/state";
import type { ExplainedReason } from "../../kernel/refusal";

/** An intent as its agent sees it. */
export interface IntentView {
  id: string;
  status: Status;
  wouldBe?: WouldBe | undefined;
  reasons: ExplainedReason[];
  action: Action;
  /** RFC 3339. */
  proposedAt: string;
  result?: unknown;
  settlement?: string | undefined;
  repeated?: true;
  /** In a list, the plan that it is a step of. */
  plan?: string;
}

export function viewOf(
  id: string,
  action: Action,
  time: number,
  { status, wouldBe, reasons, result, settlement }: Progress,
): IntentView {
  const proposedAt = new Date(time).toISOString();
  return {
    id,
    status: status!,
    wouldBe,
    reasons: reasons ?? [],
    action,
    proposedAt,
    result: result && JSON.parse(result),
    settlement,
  };
}

export function viewOfRow(row: Intent): IntentView {
  return viewOf(
    row.id,
    { operation: row.operation, params: JSON.parse(row.params) as Action["params"] },
    Number(row.time),
    {
      status: row.status as Status,
      wouldBe: (row.wouldBe as WouldBe | null) ?? undefined,
      reasons: JSON.parse(row.reasons) as ExplainedReason[],
      result: row.result ?? undefined,
      settlement: row.settlement ?? undefined,
    },
  );
}
