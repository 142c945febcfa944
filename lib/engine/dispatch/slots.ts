import type { Logger } from "pino";

/** A batch releases thousands of actions together, which few existing systems could take at once. */
export const DEFAULT_CALLS_AT_ONCE = 32;

/** Work that takes one slot until it ends. */
export interface Job {
  /** The intent or batch that it is about. */
  subject: string;
  run(): Promise<unknown>;
}

/**
 * Bounds the work under way at each connector. It holds no queue: whenever a slot is free it asks `next`, so
 * what is started has been chosen on the state as it is then.
 */
export function callSlots(
  log: Logger,
  sizeOf: (connector: string) => number,
  next: (connector: string) => Job | undefined,
) {
  const taken = new Map<string, number>();
  const attended = new Set<string>();
  const running = new Set<Promise<void>>();

  const takenAt = (connector: string) => taken.get(connector) ?? 0;
  const hasFree = (connector: string) => takenAt(connector) < sizeOf(connector);

  function take(connector: string, { subject, run }: Job): void {
    taken.set(connector, takenAt(connector) + 1);
    attended.add(subject);
    const work = run()
      .catch((error: unknown) => log.warn({ err: error, subject }, "Sending was put off"))
      .then(() => {
        running.delete(work);
        taken.set(connector, takenAt(connector) - 1);
        attended.delete(subject);
        fill(connector);
      });
    running.add(work);
  }

  function fill(connector: string): void {
    for (let job; hasFree(connector) && (job = next(connector));) take(connector, job);
  }

  return {
    hasFree,
    take,
    fill,
    isAttended: (subject: string) => attended.has(subject),
    async idle(): Promise<void> {
      while (running.size > 0) await Promise.all(running);
    },
  };
}
