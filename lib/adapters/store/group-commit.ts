import { setImmediate } from "node:timers/promises";

interface Grouped<Item, Result> {
  add(item: Item): Promise<Result>;
  /** How many items wait for the next group. */
  waiting(): number;
  /** Resolves once nothing is waiting or running. */
  idle(): Promise<void>;
}

/**
 * Hands whatever is waiting to `run`, one group at a time, so that many callers share one commit. Each group first
 * waits for `turns` of the event loop, which gives requests that have already arrived the chance to join.
 */
export function groupCommit<Item, Result>(
  maxGroup: number,
  run: (items: Item[]) => Promise<Result[]>,
  turns = 1,
): Grouped<Item, Result> {
  const queue: { item: Item; resolve(result: Result): void; reject(error: unknown): void }[] = [];
  let running: Promise<void> | undefined;

  async function drain() {
    while (queue.length > 0) {
      for (let turn = 0; turn < turns; turn++) await setImmediate();
      const group = queue.splice(0, maxGroup);
      try {
        const results = await run(group.map(({ item }) => item));
        group.forEach(({ resolve }, position) => resolve(results[position]!));
      } catch (error) {
        for (const { reject } of group) reject(error);
      }
    }
    running = undefined;
  }

  return {
    add: (item) =>
      new Promise((resolve, reject) => {
        queue.push({ item, resolve, reject });
        running ??= drain();
      }),
    waiting: () => queue.length,
    idle: async () => running,
  };
}
