import { setTimeout as sleep } from "node:timers/promises";

/** Counts the requests that are being answered, so that shutting down can wait for them. */
export function requestsUnderWay() {
  let count = 0;
  return {
    begin: () => void count++,
    end: () => void count--,
    /** Gives up after `limitMs`, or one stalled client could keep the server from stopping. */
    async drained(limitMs: number): Promise<void> {
      const deadline = performance.now() + limitMs;
      while (count > 0 && performance.now() < deadline) await sleep(10);
    },
  };
}
