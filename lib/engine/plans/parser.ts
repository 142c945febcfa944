import { once } from "node:events";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { packageRoot } from "../../adapters/store/package-root";
import { isOversize } from "../../formats/plans/lower/source";
import { refusedFor, type Refused } from "../../kernel/plans/language/diagnostics";
import { START, type LoweredPlan, type Module } from "../../kernel/plans/language/form";
import { refuse, type Refusal } from "../../kernel/refusal";

/** Parsing is metered, so this is a backstop. A tight one would refuse sound plans whenever the machine is busy. */
const DEADLINE_MS = 5000;
const MAX_HEAP_MB = 128;
/** Each caller waits behind the others, so no one of them may fill the queue with slow source. */
const MAX_WAITING_PER_CALLER = 32;

interface Lowered {
  plan: LoweredPlan;
  library: Module;
}

export interface Parser {
  /** `caller` is whoever is charged for the time. Callers take turns. */
  lower<Kind extends keyof Lowered>(
    kind: Kind,
    source: string,
    caller: string,
  ): Promise<Lowered[Kind] | Refused | Refusal>;
  close(): Promise<void>;
}

/** Parses in a worker that stays warm, and is stopped and replaced when one source takes too long. */
export function planParser(): Parser {
  let warm: Promise<Worker> | undefined;
  let queue: Promise<unknown> = Promise.resolve();
  const callers = new Map<string, { last: Promise<unknown>; waiting: number }>();

  async function start(): Promise<Worker> {
    const path = join(packageRoot, "dist/plan-parser.worker.js");
    const worker = new Worker(path, { resourceLimits: { maxOldGenerationSizeMb: MAX_HEAP_MB } });
    await once(worker, "message");
    return worker;
  }

  async function close(): Promise<void> {
    const stopping = warm;
    warm = undefined;
    await stopping?.then(
      (worker) => worker.terminate(),
      () => {},
    );
  }

  async function parse(kind: string, source: string): Promise<unknown> {
    const worker = await (warm ??= start()).catch(async (error: unknown) => {
      await close();
      throw error;
    });
    const deadline = new AbortController();
    // An answer that arrived while this thread was busy is read before an immediate runs.
    const timer = setTimeout(() => setImmediate(() => deadline.abort()), DEADLINE_MS);
    try {
      worker.postMessage({ kind, source });
      return (await once(worker, "message", { signal: deadline.signal }))[0];
    } catch {
      await close();
      return refusedFor("deadline", START);
    } finally {
      clearTimeout(timer);
      worker.unref();
    }
  }

  return {
    close,
    async lower(kind, source, caller) {
      if (isOversize(source)) return refusedFor("size", START);
      const turn = callers.get(caller) ?? { last: Promise.resolve(), waiting: 0 };
      if (turn.waiting >= MAX_WAITING_PER_CALLER) {
        return refuse(
          "throttled",
          "too_many_plans",
          `At most ${MAX_WAITING_PER_CALLER} plans wait to be parsed`,
        );
      }
      const lowered = turn.last.then(() => {
        const parsed = queue.then(() => parse(kind, source));
        queue = parsed.catch(() => {});
        return parsed;
      });
      turn.last = lowered.catch(() => {});
      turn.waiting++;
      callers.set(caller, turn);
      return lowered.finally(() => --turn.waiting === 0 && callers.delete(caller)) as Promise<never>;
    },
  };
}
