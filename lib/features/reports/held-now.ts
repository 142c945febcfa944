import { formatMoney } from "../../kernel/money/money";
import { totalsOf } from "../../kernel/money/totals";
import type { Person, RealmState } from "../../kernel/state";
import { queueEntries } from "../queue/queue-entries";

/** What waits for a vote, counted as the queue counts it: a batch or a plan is one. */
export interface HeldNow {
  count: number;
  intents: number;
  batches: number;
  /** The lines of those batches. */
  lines: number;
  plans: number;
  /** Of the intents and the lines. */
  totals: string[];
  soonest: number | undefined;
}

export function heldNow(
  state: RealmState,
  person: Person,
  time: number,
  { agent, payee }: { agent?: string | undefined; payee?: string | undefined } = {},
): HeldNow {
  const entries = queueEntries(state, person, time).filter(
    (entry) =>
      (!agent || entry.agent === agent) &&
      (!payee || entry.waiting?.lines.some(({ checked }) => checked.payee?.id === payee)),
  );
  const waiting = entries.flatMap((entry) => entry.waiting ?? []);
  const batches = waiting.filter(({ kind }) => kind === "batch");
  return {
    count: entries.length,
    intents: waiting.length - batches.length,
    batches: batches.length,
    lines: batches.reduce((sum, { lines }) => sum + lines.length, 0),
    plans: entries.length - waiting.length,
    // A batch's total is not all for one payee.
    totals: payee
      ? []
      : totalsOf(waiting.flatMap(({ approvalRequest }) => approvalRequest.totals)).map(formatMoney),
    soonest: entries[0]?.deadline,
  };
}
