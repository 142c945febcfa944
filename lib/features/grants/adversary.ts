import { setImmediate } from "node:timers/promises";
import type { Dependencies } from "../../engine/gateway";
import { commandDefinition, type Command, type Entry } from "../../kernel/all-commands";
import type { Context } from "../../kernel/command";
import { apply, decide } from "../../kernel/decide";
import type { History } from "../../kernel/history";
import { MAX_MINOR, type Money } from "../../kernel/money/money";
import { isRefusal } from "../../kernel/refusal";
import type { RealmState } from "../../kernel/state";
import type { Target } from "./adversary-targets";
import { unattendedLimits, validSpan, type Horizon } from "./loss-bound";

/** Any signature of the right length: the adversary is not testing whether tokens can be forged. */
const SIGNATURE = "A".repeat(86);
const DECISIONS_BETWEEN_PAUSES = 50;

export interface Attack {
  spends: (Money & { time: number })[];
  /** False if it ran out of decisions before the period ended. */
  finished: boolean;
}

interface Arena extends Pick<Dependencies, "crypto" | "policy"> {
  /** Both are spent: pass copies. */
  state: RealmState;
  history: History;
  maxDecisions: number;
}

/** The moments at which spending at `time` stops counting against some window of the chain, or of a budget. */
function refills({ budgets }: RealmState, { chain, currency, operation }: Target, time: number): number[] {
  const limits =
    unattendedLimits(
      chain.map(({ terms }) => terms),
      { operation, currency },
    ) ?? [];
  return [
    ...limits.flatMap(({ windows }) => windows),
    ...[...budgets.values()].flatMap((budget) => [...budget.limits, ...budget.unattended]),
  ].flatMap(({ seconds }) => (seconds ? [time + seconds * 1000] : []));
}

/**
 * Spends as much as it can, as early as it can, with no person's help. It finds each amount by asking
 * `decide`, and shares no arithmetic with the bound that it is set against.
 */
export async function saturate(arena: Arena, targets: Target[], { from, seconds }: Horizon): Promise<Attack> {
  const { state, history, policy, maxDecisions } = arena;
  const crypto = { ...arena.crypto, verify: () => true };
  const context: Context = { crypto, policy, history, objects: undefined, time: from };
  const spends: Attack["spends"] = [];
  let decisions = 0;

  async function authorized(target: Target, minor: bigint) {
    // It runs in the gateway's process, whose real work must not wait for it.
    if (++decisions % DECISIONS_BETWEEN_PAUSES === 0) await setImmediate();
    const entry = decide(state, null, target.proposal(minor, spends.length, context.time), context);
    return !isRefusal(entry) && (entry as Entry<"intent.propose">).outcome.status === "authorized"
      ? entry
      : undefined;
  }

  function record(entry: Entry) {
    commandDefinition(entry.command.kind)!.remember?.(history, state, entry);
    apply(state, entry, context);
  }

  function execute(entry: Entry, amount: Money) {
    record(entry);
    const intent = entry.intent!;
    const { executor } = state.intents.get(intent)!.token!;
    const steps: Command[] = [
      { kind: "token.spend", intent, executor, signature: SIGNATURE },
      { kind: "intent.settle", intent, status: "executed" },
    ];
    for (const command of steps) {
      const next = decide(state, null, command, context);
      if (isRefusal(next)) throw new Error(`The adversary's ${command.kind} was refused: ${next.message}`);
      record(next);
    }
    spends.push({ ...amount, time: context.time });
  }

  /** The largest amount that goes through, by bisection, starting from a guess that is usually right. */
  async function largest(target: Target, guess: bigint): Promise<bigint> {
    let [low, high] = (await authorized(target, guess)) ? [guess, MAX_MINOR] : [0n, guess - 1n];
    if (low === high || !(await authorized(target, low + 1n))) return low;
    while (low < high) {
      const middle = (low + high + 1n) / 2n;
      if (await authorized(target, middle)) low = middle;
      else high = middle - 1n;
    }
    return low;
  }

  const moments = new Set([from]);
  for (const target of targets) {
    moments.add(
      validSpan(
        target.chain.map(({ terms }) => terms),
        from,
      ).start,
    );
    const marks = [...target.chain.map(({ meters }) => meters), state.budgetMeters].flatMap((meters) =>
      [...meters.values()].flatMap((meter) => meter.marks.slice(-maxDecisions)),
    );
    for (const { time } of marks)
      for (const moment of refills(state, target, time)) if (moment > from) moments.add(moment);
  }

  const guesses = new Map<Target, bigint>();
  while (moments.size > 0) {
    context.time = [...moments].reduce((earliest, moment) => Math.min(earliest, moment));
    if (context.time >= from + seconds * 1000) break;
    moments.delete(context.time);
    for (const target of targets) {
      const before = spends.length;
      let minor = await largest(target, guesses.get(target) ?? 1n);
      if (minor > 0n) guesses.set(target, minor);
      while (minor > 0n && decisions < maxDecisions) {
        const entry = await authorized(target, minor);
        if (entry) execute(entry, { currency: target.currency, minor: minor * target.repeats });
        else minor = await largest(target, minor);
      }
      if (decisions >= maxDecisions) return { spends, finished: false };
      if (spends.length > before)
        for (const moment of refills(state, target, context.time)) moments.add(moment);
    }
  }
  return { spends, finished: true };
}
