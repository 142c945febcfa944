import { formatDecimal } from "../../kernel/money/money";
import { inBase } from "../../kernel/money/rates";
import type { RealmState } from "../../kernel/state";
import { riskOf, type QueueEntry } from "./queue-entries";

export const SORTS = ["deadline", "risk", "amount"] as const;

/** In hundredths of the realm's base currency. A currency with no rate goes by its own figure. */
function worthOf({ rates }: RealmState, { amounts }: QueueEntry): number {
  const units = amounts.map((amount) => {
    const minor = inBase(rates, amount);
    return Number(formatDecimal(minor === undefined ? amount : { minor, currency: rates!.base }));
  });
  return Math.round(100 * units.reduce((sum, each) => sum + each, 0));
}

/** A whole number by which rows go, lowest first. */
export function rankOf(state: RealmState, entry: QueueEntry, sort: (typeof SORTS)[number]): number {
  if (sort === "deadline") return entry.deadline;
  const weight = sort === "amount" ? worthOf(state, entry) : entry.waiting ? riskOf(entry.waiting) : 0;
  return Math.max(0, Number.MAX_SAFE_INTEGER - weight);
}
