import type { History } from "../history";
import type { RealmState } from "../state";
import { clampMarks, emptyMeter, thin, type Meter } from "./meter";

/** Each usage is a count and minor units, and a mark has its time after them. `entry` last changed it. */
type StoredMeter = { entry: number; marks: string; reserved: string; spent: string };

const usageText = ({ count, minor }: Meter["spent"]) => `${count} ${minor}`;

function usageIn(text: string): Meter["spent"] {
  const [count, minor] = text.split(" ");
  return { count: Number(count), minor: BigInt(minor!) };
}

/** A copy of the meter of one key. A key that has never been used has an empty one. */
export function loadMeter(history: History, { evidence }: RealmState, name: string): Meter {
  const stored = history.get(name) as StoredMeter | undefined;
  if (!stored) return emptyMeter();
  const marks = (stored.marks ? stored.marks.split(",") : []).map((mark) => {
    const [count, minor, time] = mark.split(" ");
    return { count: Number(count), minor: BigInt(minor!), time: Number(time) };
  });
  const meter = { reserved: usageIn(stored.reserved), spent: usageIn(stored.spent), marks };
  // Setting the clock back redates the meters in memory at once, and these when they are next read.
  for (const { index, to } of evidence.setBacks) if (index > stored.entry) clampMarks(meter, to);
  return meter;
}

export function storeMeter(history: History, state: RealmState, name: string, meter: Meter, time: number) {
  thin(meter, time);
  history.set(name, {
    entry: state.size,
    marks: meter.marks.map((mark) => `${usageText(mark)} ${mark.time}`).join(),
    reserved: usageText(meter.reserved),
    spent: usageText(meter.spent),
  } satisfies StoredMeter);
}
