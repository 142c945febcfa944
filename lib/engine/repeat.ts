import type { Logger } from "pino";

/** Work that a gateway does on its own, from when it starts until it is stopped. */
export interface Service {
  /** The services after this one start once this resolves. It never rejects. */
  ready?: Promise<void>;
  stop(): Promise<void>;
}

/** Runs `task` again `everyMs` after each run ends. A failed run is logged and the next one goes ahead. */
export function repeat(log: Logger, everyMs: number, task: () => Promise<unknown>): Service {
  let stopped = false;
  let running: Promise<unknown> | undefined;
  let timer = setTimeout(run, everyMs);

  function run() {
    running = task()
      .catch((error: unknown) => log.error({ err: error }, "A timed task failed"))
      .then(() => (timer = stopped ? timer : setTimeout(run, everyMs)));
  }

  return {
    async stop() {
      stopped = true;
      clearTimeout(timer);
      await running;
    },
  };
}
