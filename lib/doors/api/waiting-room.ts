import { setImmediate, setTimeout } from "node:timers/promises";
import { refuse, type Refusal } from "../../kernel/refusal";

export const MAX_WAITING_PER_KEY = 1024;
export const MAX_WAITING = 4096;
export const MAX_WAIT_MS = 1000;
/** A burst may fill the room once. A key that goes on sending too much would only make all its answers late. */
export const MAX_WAITING_IN_FLOOD = 64;
const FLOOD_ENDS_AFTER_MS = 1000;

/** A page needs many turns of the event loop, so none may be long. In a flood each also has refusals to write. */
const PER_TURN = { usually: 128, inFlood: 16 };
export const MAKE_WAY_MS = 250;

const tooMany = refuse(
  "throttled",
  "too_many_requests",
  "Too many requests under this key are waiting. Send the same request again",
);
const overloaded = refuse(
  "unavailable",
  "overloaded",
  "The gateway is overloaded. Send the same request again",
);

interface Waiting {
  since: number;
  answer(refusal?: Refusal): void;
}

interface Line {
  waiting: Waiting[];
  floodedUntil: number;
}

/**
 * Where requests wait before their signatures are checked, since refusing one here costs a tenth of deciding it.
 * Each key has a line of its own, and the lines take turns. A line stands still while `isBusy` says so of its key.
 */
export function waitingRoom(isBusy: (key: string) => boolean) {
  const lines = new Map<string, Line>();
  let size = 0;
  /** A refusal waits a turn too. Node goes on reading a connection for as long as it is answered at once. */
  const turnedAway = new Map<Waiting, Refusal>();
  let floodedUntil = 0;
  const ahead = { count: 0, until: 0 };

  function noteFlood(line: Line, now: number) {
    floodedUntil = line.floodedUntil = now + FLOOD_ENDS_AFTER_MS;
  }

  function answerFirst(line: Line, refusal?: Refusal) {
    size--;
    line.waiting.shift()!.answer(refusal);
  }

  /** Returns how many it let in. */
  function takeTurn(now: number): number {
    const most = now < floodedUntil ? PER_TURN.inFlood : PER_TURN.usually;
    const isMakingWay = ahead.count > 0 && now < ahead.until;
    for (const [request, refusal] of turnedAway) {
      if (isMakingWay && now - request.since <= MAX_WAIT_MS) break;
      turnedAway.delete(request);
      request.answer(refusal);
    }
    let admitted = 0;
    // A line that is served goes to the back, where this loop meets it again.
    for (const [key, line] of lines) {
      while (line.waiting.length > 0 && now - line.waiting[0]!.since > MAX_WAIT_MS) {
        noteFlood(line, now);
        answerFirst(line, overloaded);
      }
      if (line.waiting.length === 0) {
        if (now >= line.floodedUntil) lines.delete(key);
      } else if (admitted < most && !isBusy(key) && !(isMakingWay && now < line.floodedUntil)) {
        admitted++;
        answerFirst(line);
        lines.delete(key);
        lines.set(key, line);
      }
    }
    return admitted;
  }

  let isServing = false;
  async function serve() {
    isServing = true;
    for (let admitted = 1; size + turnedAway.size > 0; admitted = takeTurn(performance.now()))
      await (admitted > 0 ? setImmediate() : setTimeout(1));
    isServing = false;
  }

  function join(key: string, request: Waiting): Refusal | undefined {
    const { since } = request;
    const line = lines.get(key) ?? { waiting: [], floodedUntil: 0 };
    if (line.waiting.length >= (since < line.floodedUntil ? MAX_WAITING_IN_FLOOD : MAX_WAITING_PER_KEY)) {
      noteFlood(line, since);
      return tooMany;
    }
    if (size >= MAX_WAITING) return overloaded;
    lines.set(key, line);
    line.waiting.push(request);
    size++;
  }

  /** Resolves when it is the request's turn, or with the reason why it gets none. */
  const wait = (key: string) =>
    new Promise<Refusal | undefined>((answer) => {
      const request = { since: performance.now(), answer };
      const refusal = join(key, request);
      if (refusal) turnedAway.set(request, refusal);
      if (!isServing) void serve();
    });

  /** Refusals, and the lines of keys that are flooding, stand still until `work` ends, or has had its time. */
  function makeWay<T>(work: Promise<T>): Promise<T> {
    ahead.count++;
    ahead.until = performance.now() + MAKE_WAY_MS;
    return work.finally(() => ahead.count--);
  }

  return { wait, makeWay };
}
