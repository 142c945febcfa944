const SHORTEST_PAUSE_MS = 1000;
/** A longer `Retry-After` holds back only its own order, since it may concern nothing else. */
const LONGEST_PAUSE_MS = 60_000;

/**
 * How fast one process calls one connector. Told to slow down, it pauses, and then has one order in flight and
 * one more for each that is taken, so that a backlog does not meet the same rate limit all at once.
 */
export function keepPace(size: number) {
  let width = size;
  let pausedUntil = 0;
  let hasAskedThisRound = false;
  const inFlight = { send: 0, ask: 0 };
  // A pause is further off than the longest only if the realm's clock has been set back.
  const isPaused = (time: number) => time < pausedUntil && pausedUntil <= time + LONGEST_PAUSE_MS;

  return {
    maySend: (time: number) => !isPaused(time) && inFlight.send < width,
    /** Look-ups get half the slots. While orders wait behind a rate limit, they get one call a round. */
    mayAsk: (time: number, ordersWait: boolean) =>
      !isPaused(time) && inFlight.ask < width / 2 && !(ordersWait && width < size && hasAskedThisRound),
    async during(kind: keyof typeof inFlight, work: () => Promise<void>): Promise<void> {
      inFlight[kind]++;
      hasAskedThisRound ||= kind === "ask";
      await work().finally(() => inFlight[kind]--);
    },
    slowDown(time: number, afterMs: number): void {
      width = 1;
      pausedUntil = time + Math.min(LONGEST_PAUSE_MS, Math.max(SHORTEST_PAUSE_MS, afterMs));
    },
    speedUp: () => void (width = Math.min(size, width + 1)),
    newRound: () => void (hasAskedThisRound = false),
  };
}

export type Pace = ReturnType<typeof keepPace>;
