import { counted } from "@/components/ui/time-format";
import type { OpenItems } from "@/lib/features/queue";
import { displayMoney } from "@/lib/kernel/money/display";

export type Tally = Omit<OpenItems, "items">;

export const countOf = ({ intents, plans, standingOrders }: Tally) => intents + plans + standingOrders;

export const isNone = (tally: Tally) => countOf(tally) === 0;

/** "2 intents and 1 plan, up to 1,250.00 EUR". */
export function tallyText({ intents, plans, standingOrders, totals }: Tally): string {
  const counts = [
    intents > 0 && counted(intents, "intent"),
    plans > 0 && counted(plans, "plan"),
    standingOrders > 0 && counted(standingOrders, "standing order"),
  ];
  const what = counts.filter(Boolean).join(" and ");
  if (totals.length === 0) return what;
  return `${what}, ${plans + standingOrders > 0 ? "up to " : ""}${totals.map(displayMoney).join(" and ")}`;
}
