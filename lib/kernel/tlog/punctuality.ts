/** How far a witness's clock and the realm's may differ. Cosignatures count whole seconds. */
export const CLOCK_LEEWAY_MS = 30_000;

const MAX_MARKS = 64;
const MARK_MS = 1000;

/** The entries from `first` to `last`, both included. */
export interface Stretch {
  first: number;
  last: number;
}

/** Which spends no witness has seen yet, and which were seen late. Its size does not grow with traffic. */
export interface Punctuality {
  /** Runs of unwitnessed spends, each with the time of its oldest. */
  waiting: (Stretch & { time: number })[];
  /** Not yet acknowledged. */
  late: Stretch[];
  /** Every spend that no acknowledgement covers lies in one of these. */
  spent: Stretch[];
}

export const emptyPunctuality = (): Punctuality => ({ waiting: [], late: [], spent: [] });

export function noteSpend({ waiting, spent }: Punctuality, index: number, time: number): void {
  if (spent.length > 0) spent.at(-1)!.last = index;
  else spent.push({ first: index, last: index });
  const latest = waiting.at(-1);
  if (latest && time < latest.time + MARK_MS) return void (latest.last = index);
  waiting.push({ first: index, last: index, time });
  // Joining the two oldest runs can only make spends look older than they are.
  if (waiting.length > MAX_MARKS) waiting[0]!.last = waiting.splice(1, 1)[0]!.last;
}

/** The first `size` entries were witnessed at `time`. */
export function noteWitnessed(ledger: Punctuality, size: number, time: number, toleranceMs: number): void {
  const covered = ledger.waiting.filter(({ first }) => first < size);
  const overdue = covered.filter((run) => time > run.time + toleranceMs);
  if (overdue.length > 0)
    ledger.late.push({ first: overdue[0]!.first, last: Math.min(overdue.at(-1)!.last, size - 1) });
  ledger.waiting = ledger.waiting
    .filter(({ last }) => last >= size)
    .map((run) => ({ ...run, first: Math.max(run.first, size) }));
}

/** No witness can speak for the times that a log had before it was set back, so that entry counts as late. */
export function noteSetBack({ waiting, late, spent }: Punctuality, index: number, to: number): void {
  for (const run of waiting) run.time = Math.min(run.time, to);
  late.push({ first: index, last: index });
  if (spent.length > 0) spent.at(-1)!.last = index;
  else spent.push({ first: index, last: index });
}

/** Excuses the spends of a stretch, whether they have been witnessed yet or not. */
export function acknowledge(ledger: Punctuality, { first, last }: Stretch): void {
  const outside = <T extends Stretch>(run: T) =>
    [
      { ...run, last: Math.min(run.last, first - 1) },
      { ...run, first: Math.max(run.first, last + 1) },
    ].filter((part) => part.first <= part.last);
  ledger.late = ledger.late.flatMap(outside);
  ledger.waiting = ledger.waiting.flatMap(outside);
  ledger.spent = ledger.spent.flatMap(outside);
}
