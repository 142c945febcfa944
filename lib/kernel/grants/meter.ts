import { MAX_WINDOW_SECONDS } from "./terms";

/** Over twice as many as `coarsen` can leave of a year. */
const MARKS_BEFORE_MERGING = 400;

export interface Usage {
  count: number;
  minor: bigint;
}

/**
 * What has been used of one grant, budget or key. An action occupies it from its reservation
 * until one window after it was spent, so no window holds more than its limit however tokens are timed.
 */
export interface Meter {
  reserved: Usage;
  /** Everything ever spent. */
  spent: Usage;
  /** For each recent moment of spending, in order, what had been spent before it. */
  marks: (Usage & { time: number })[];
}

export function emptyMeter(): Meter {
  return { reserved: { count: 0, minor: 0n }, spent: { count: 0, minor: 0n }, marks: [] };
}

function firstMarkAfter({ marks }: Meter, time: number): number {
  let low = 0;
  let high = marks.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (marks[middle]!.time > time) high = middle;
    else low = middle + 1;
  }
  return low;
}

function add(usage: Usage, count: 1 | -1, minor: bigint): void {
  usage.count += count;
  usage.minor += count === 1 ? minor : -minor;
}

/** The usage that counts at `now` against a window, or against the lifetime when `seconds` is undefined. */
export function usageOf(meter: Meter | undefined, now: number, seconds: number | undefined): Usage {
  if (!meter) return { count: 0, minor: 0n };
  const { reserved, spent, marks } = meter;
  const count = reserved.count + spent.count;
  const minor = reserved.minor + spent.minor;
  if (seconds === undefined) return { count, minor };
  const before = marks[firstMarkAfter(meter, now - seconds * 1000)] ?? spent;
  return { count: count - before.count, minor: minor - before.minor };
}

export function reserve(meter: Meter, minor: bigint): void {
  add(meter.reserved, 1, minor);
}

/**
 * Merges the first `count` marks, the older the more widely, each into a later one. A renewal may bring a
 * longer window, which then counts everything that it holds and at most one of `parts` of its length more.
 */
function coarsen(marks: Meter["marks"], count: number, now: number, parts = 4): Meter["marks"] {
  const kept: Meter["marks"] = [];
  let slot = "";
  for (const mark of marks.slice(0, count)) {
    const ageSeconds = (now - mark.time) / 1000;
    if (ageSeconds > MAX_WINDOW_SECONDS) continue;
    // Powers of two nest, so merging again and again never carries a mark out of its slot.
    const widthMs = 1000 * 2 ** (31 - Math.clz32(Math.max(1, ageSeconds / parts)));
    const own = `${widthMs} ${Math.floor(mark.time / widthMs)}`;
    if (own === slot) kept.at(-1)!.time = mark.time;
    else kept.push(mark);
    slot = own;
  }
  return kept.concat(marks.slice(count));
}

/** Turns a reservation into spending. Moments older than `keepSeconds` are remembered only roughly. */
export function spend(meter: Meter, minor: bigint, now: number, keepSeconds: number): void {
  const { marks, spent } = meter;
  if (marks.at(-1)?.time !== now) {
    // Waiting until half are old keeps the cost of merging constant for each action.
    const oldest = now - keepSeconds * 1000;
    if (marks.length >= MARKS_BEFORE_MERGING && marks[marks.length >> 1]!.time <= oldest)
      meter.marks = coarsen(marks, firstMarkAfter(meter, oldest), now);
    meter.marks.push({ time: now, count: spent.count, minor: spent.minor });
  }
  add(meter.reserved, -1, minor);
  add(spent, 1, minor);
}

/**
 * Keeps a meter small enough to read and write whole at each action. It is exact until a window holds 200 moments
 * of spending. Beyond that an action may count for a sixteenth of the window longer, and never for less.
 */
export function thin(meter: Meter, now: number): void {
  if (meter.marks.length > MARKS_BEFORE_MERGING)
    meter.marks = coarsen(meter.marks, meter.marks.length, now, 16);
}

/** Gives back an action that certainly did not happen: one still reserved, or one spent at `spentAt`. */
export function release(meter: Meter, minor: bigint, spentAt: number | undefined): void {
  if (spentAt === undefined) return add(meter.reserved, -1, minor);
  add(meter.spent, -1, minor);
  for (const mark of meter.marks.slice(firstMarkAfter(meter, spentAt))) add(mark, -1, minor);
}

/** Counts whatever was spent after `time` as spent at `time`. */
export function clampMarks(meter: Meter, time: number): void {
  const first = firstMarkAfter(meter, time - 1);
  if (first < meter.marks.length)
    meter.marks = [...meter.marks.slice(0, first), { ...meter.marks[first]!, time }];
}
