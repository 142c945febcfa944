import { refuse, type Refusal } from "../../kernel/refusal";

/** Counts requests by name in each second. Only authenticated names are counted, so its memory is bounded. */
export function throttle(perSecond: number): (name: string) => Refusal | undefined {
  const refusal = refuse(
    "throttled",
    "too_many_requests",
    `An agent may make at most ${perSecond} requests a second`,
  );
  const counts = new Map<string, number>();
  let second = 0;
  return (name) => {
    const now = Math.floor(performance.now() / 1000);
    if (now !== second) counts.clear();
    second = now;
    const count = (counts.get(name) ?? 0) + 1;
    counts.set(name, count);
    return count > perSecond ? refusal : undefined;
  };
}
