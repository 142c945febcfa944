import { counted } from "@/components/ui/time-format";
import type { OpenItems } from "@/lib/features/queue";
import { displayMoney } from "@/lib/kernel/money/display";

export type Tally = Omit<OpenItems, "items">;

export const isNone = ({ intents, plans }: Tally) => intents + plans === 0;

/** "2 intents and 1 plan, up to 1,250.00 EUR". */
export function tallyText({ intents, plans, totals }: Tally): string {
  const counts = [intents > 0 && counted(intents, "intent"), plans > 0 && counted(plans, "plan")];
  const what = counts.filter(Boolean).join(" and ");
  if (totals.length === 0) return what;
  return `${what}, ${plans > 0 ? "up to " : ""}${totals.map(displayMoney).join(" and ")}`;
}
