import type { Entry } from "../kernel/all-commands";

const statusOf = ({ outcome }: Entry) => (outcome as { status?: string }).status;

/** Which entries each live list reloads for. Unattended traffic is no news to the queue. */
const TOPICS = {
  intents: (entry: Entry) => entry.intent !== undefined,
  queue: (entry: Entry) =>
    statusOf(entry) === "held" ||
    ["intent.vote", "intent.close", "batch.vote", "plan.vote"].includes(entry.command.kind),
};

export type Topic = keyof typeof TOPICS;
export const isTopic = (name: string): name is Topic => Object.hasOwn(TOPICS, name);

export interface News {
  /**
   * Resolves once the topic has an entry at or after `from`, or the wait ends, with where to go on from.
   * Without `from`, only what comes next counts.
   */
  nextNews(topic: Topic, from: number | undefined, ms: number): Promise<{ isNew: boolean; from: number }>;
}

/** Lets pages wait for entries that concern them. `release` ends every wait. */
export function watchNews(
  start: number,
  onCommit: (listener: (logged: { entry: Entry }[]) => void) => unknown,
): News & { release(): void } {
  const watches = new Map(
    Object.keys(TOPICS).map((topic) => [topic as Topic, { end: start, waiting: new Set<() => void>() }]),
  );

  onCommit((logged) => {
    for (const [topic, watch] of watches) {
      const last = logged.findLast(({ entry }) => TOPICS[topic](entry));
      if (!last) continue;
      watch.end = last.entry.index + 1;
      watch.waiting.forEach((wake) => wake());
    }
  });

  return {
    nextNews: (topic, given, ms) =>
      new Promise((resolve) => {
        const watch = watches.get(topic)!;
        const from = given ?? watch.end;
        const timer = setTimeout(wake, watch.end > from ? 0 : ms);
        function wake() {
          clearTimeout(timer);
          watch.waiting.delete(wake);
          resolve({ isNew: watch.end > from, from: watch.end });
        }
        watch.waiting.add(wake);
      }),
    release: () => watches.forEach(({ waiting }) => waiting.forEach((wake) => wake())),
  };
}
