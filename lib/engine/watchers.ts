import type { Gateway, Logged, Sequencer } from "./gateway";

/** Lets callers wait for an intent's next entry. `release` ends every wait. */
export function watchIntents(sequencer: Sequencer): Pick<Gateway, "nextEntry"> & { release(): void } {
  const watchers = new Map<string, Set<(logged?: Logged) => void>>();

  sequencer.onCommit((logged) => {
    for (const one of logged) watchers.get(one.entry.intent ?? "")?.forEach((wake) => wake(one));
  });

  return {
    nextEntry: (intent, timeoutMs) =>
      new Promise((resolve) => {
        const waiting = watchers.get(intent) ?? new Set();
        const timer = setTimeout(wake, timeoutMs);
        function wake(logged?: Logged) {
          clearTimeout(timer);
          waiting.delete(wake);
          if (waiting.size === 0) watchers.delete(intent);
          resolve(logged);
        }
        watchers.set(intent, waiting.add(wake));
      }),
    release: () => watchers.forEach((waiting) => waiting.forEach((wake) => wake())),
  };
}
