import type { Gateway } from "../../engine/gateway";
import { takingTurns } from "../../engine/in-turns";
import type { Change } from "../../kernel/all-changes";
import { exposureOf } from "../../kernel/catalogue/action";
import { operationOf } from "../../kernel/lookup";
import { formatMoney, type Money } from "../../kernel/money/money";
import { payeeIdOf } from "../../kernel/payees/counterparty";
import { outcomeOf } from "../../kernel/policy/cases";
import type { CompiledPolicy } from "../../kernel/policy/contract";
import type { RealmState } from "../../kernel/state";
import {
  eachShift,
  ROWS_EACH_WAY,
  totalsOf,
  type BackTest,
  type Differences,
  type Shift,
} from "./back-test-summary";
import { burdensOf, directionOf, withOtherHolds } from "./compare";
import { pastIntents, verdictOn, type PastIntent } from "./past-intents";
import { isReplayable, replayIntent, startReplay, type Replay, type Replayed } from "./replay";

const PAGE_INTENTS = 100;

/** History on its way through the realm as it is, and through the realm as it would be. */
export interface Run {
  sides: [inForce: Replay, draft: Replay];
  rules: [inForce: CompiledPolicy, draft: CompiledPolicy];
  /** Earlier entries only fill the windows. */
  since: number;
  /** The next entry to read. */
  at: number;
}

export const sidesFor = (state: RealmState, changes: Change[]): Run["sides"] => [
  startReplay(state),
  startReplay(state, changes),
];

interface Found {
  past: PastIntent;
  exposure: Money | undefined;
  direction: "looser" | "stricter";
  before: Replayed;
  after: Replayed;
}

function shiftOf({ before, after }: Found): Shift | undefined {
  if (before.path === after.path) return undefined;
  if (before.path === "denied") return "admitted";
  return after.path === "unattended" ? "freed" : after.path;
}

const tallyOf = (found: Found[]) => ({
  count: found.length,
  totals: totalsOf(found.flatMap(({ exposure }) => exposure ?? [])),
});

function differencesOf(state: RealmState, found: Found[]): Differences {
  const answerOf = (replayed: Replayed) => ({
    outcome: outcomeOf(withOtherHolds(replayed, state.settings.approverGroup)),
    burdens: [...burdensOf(replayed.result), ...replayed.alsoHeldBy],
  });
  const rows = found.slice(-ROWS_EACH_WAY).map(({ past: { command, time }, exposure, before, after }) => ({
    intent: command.id,
    time,
    agent: state.agents.get(command.agent)!.root,
    operation: command.action.operation,
    payee: payeeIdOf(operationOf(state, command.action), command),
    amount: exposure && formatMoney(exposure),
    before: answerOf(before),
    after: answerOf(after),
  }));
  return { ...tallyOf(found), rows: rows.reverse() };
}

/** Takes a run through at most `limit` more intents, up to the entry `before`. */
export async function advance(gateway: Gateway, run: Run, before: number, limit: number): Promise<BackTest> {
  const { sides, rules, since } = run;
  const [{ state }] = sides;
  const { approverGroup } = state.settings;
  const giveWay = takingTurns();
  const found: Found[] = [];
  let [read, tested] = [0, 0];
  let from: number | undefined;
  while (read < limit && run.at < before) {
    const wanted = Math.min(PAGE_INTENTS, limit - read);
    const page = await pastIntents(gateway, { from: run.at, before }, wanted);
    read += page.length;
    run.at = page.length < wanted ? before : page.at(-1)!.past.index + 1;
    for (const { past, payee } of page) {
      await giveWay();
      if (!isReplayable(past)) continue;
      const counts = past.index >= since;
      const now = replayIntent(sides[0], rules[0], past, payee);
      const after = replayIntent(sides[1], rules[counts ? 1 : 0], past, payee);
      if (!counts) continue;
      tested++;
      from ??= past.time;
      const direction = directionOf(withOtherHolds(now, approverGroup), withOtherHolds(after, approverGroup));
      if (!direction) continue;
      const { action } = past.command;
      const exposure = exposureOf(operationOf(state, action), action.params);
      found.push({ past, exposure, direction, before: now, after });
    }
  }
  const going = (way: Found["direction"]) => found.filter(({ direction }) => direction === way);
  return {
    read,
    tested,
    from,
    looser: differencesOf(state, going("looser")),
    stricter: differencesOf(state, going("stricter")),
    shifts: eachShift((shift) => {
      const own = found.filter((one) => shiftOf(one) === shift);
      return { ...tallyOf(own), rejected: tallyOf(own.filter(({ past }) => verdictOn(past) === "rejected")) };
    }),
  };
}
