import { counted } from "@/components/ui/time-format";
import type { HeldNow } from "@/lib/features/reports";

/** "13 intents, 1 batch of 8 lines, 1 plan" */
export const heldParts = ({ intents, batches, lines, plans }: HeldNow) =>
  [
    intents > 0 && counted(intents, "intent"),
    batches > 0 && `${counted(batches, "batch", "batches")} of ${counted(lines, "line")}`,
    plans > 0 && counted(plans, "plan"),
  ]
    .filter(Boolean)
    .join(", ");
