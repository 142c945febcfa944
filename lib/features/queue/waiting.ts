import { approvalRequestOf, type ApprovalRequest } from "../../kernel/approvals/approval-request";
import { approvalRequestOfBatch, deadlineOfBatch, waitingLines } from "../../kernel/batches/approval-request";
import { batchOf } from "../../kernel/batches/lines";
import { expiryOf } from "../../kernel/grants/grant";
import type { CheckedIntent } from "../../kernel/intents/normal-form";
import type { OpenIntent } from "../../kernel/intents/open-intent";
import { revalidate } from "../../kernel/intents/revalidate";
import type { RealmState } from "../../kernel/state";

/** An intent or a batch on which people can vote now. */
export interface Waiting {
  kind: "intent" | "batch";
  id: string;
  index: number;
  deadline: number;
  approvalRequest: ApprovalRequest;
  lines: { intent: OpenIntent; checked: CheckedIntent }[];
}

export function waitingIntent(
  state: RealmState,
  intent: OpenIntent | undefined,
  time: number,
): Waiting | undefined {
  if (intent?.status !== "held" || intent.batchNeeds || batchOf(state, intent.proposal)) return undefined;
  const checked = revalidate(state, intent, time);
  if ("ground" in checked) return undefined;
  const { index, deadline, proposal } = intent;
  return {
    kind: "intent",
    id: proposal.id,
    index,
    deadline,
    approvalRequest: approvalRequestOf(intent, checked),
    lines: [{ intent, checked }],
  };
}

export function waitingBatch(state: RealmState, id: string, time: number): Waiting | undefined {
  const batch = state.batches.get(id);
  const lines = batch ? waitingLines(state, batch, time) : [];
  if (!batch || lines.length === 0) return undefined;
  const deadline = deadlineOfBatch(state, batch);
  return {
    kind: "batch",
    id,
    index: batch.index,
    deadline,
    approvalRequest: approvalRequestOfBatch(batch, lines),
    lines,
  };
}

/** The next moment at which time alone could end the wait, or change who may vote. */
function steadyUntil(state: RealmState, { deadline, lines }: Waiting, time: number): number {
  const covers = [...state.deputies.values()].flatMap(({ from, until }) => [from, until]);
  return Math.min(deadline, expiryOf(lines[0]!.checked.chain), ...covers.filter((moment) => moment > time));
}

interface Steady {
  changedAt: number;
  until: number;
  waiting: Waiting;
}

const remembered = new WeakMap<OpenIntent, Steady>();

/** Gives the same object for as long as nothing that bears on the intent has changed. */
function steadyIntent(state: RealmState, intent: OpenIntent, time: number): Steady | undefined {
  const changedAt = Math.max(state.changedAt, intent.changedAt);
  const known = remembered.get(intent);
  if (known?.changedAt === changedAt && time < known.until) return known;
  const waiting = waitingIntent(state, intent, time);
  const steady = waiting && { changedAt, until: steadyUntil(state, waiting, time), waiting };
  if (steady) remembered.set(intent, steady);
  return steady;
}

/**
 * Thousands may wait, and every page counts them, so what follows from a `Waiting`, or from a list of them, is
 * worked out once, or once for each person.
 */
export function perWaiting<T>() {
  const known = new WeakMap<Waiting | readonly Waiting[], Map<string, T>>();
  return (waiting: Waiting | readonly Waiting[], work: () => T, person = ""): T => {
    const byPerson = known.get(waiting) ?? known.set(waiting, new Map()).get(waiting)!;
    return byPerson.get(person) ?? byPerson.set(person, work()).get(person)!;
  };
}

/** An intent that comes to be held, or changes while it is, has the latest entry. One that leaves lowers the count. */
function versionOfHeld({ intents, changedAt }: RealmState): string {
  let [count, latest] = [0, changedAt];
  for (const intent of intents.values()) {
    if (intent.status !== "held") continue;
    count++;
    if (intent.changedAt > latest) latest = intent.changedAt;
  }
  return `${count} ${latest}`;
}

type Place = Pick<Waiting, "deadline" | "index">;
export const soonestFirst = (left: Place, right: Place) =>
  left.deadline - right.deadline || left.index - right.index;

const lists = new WeakMap<RealmState, { version: string; until: number; list: readonly Waiting[] }>();

/** Soonest first. It is the same list for as long as everything in it is the same. */
export function waitingIntents(state: RealmState, time: number): readonly Waiting[] {
  const version = versionOfHeld(state);
  const known = lists.get(state);
  if (known?.version === version && time < known.until) return known.list;
  const list: Waiting[] = [];
  let until = Infinity;
  for (const intent of state.intents.values()) {
    const steady = steadyIntent(state, intent, time);
    if (!steady) continue;
    list.push(steady.waiting);
    until = Math.min(until, steady.until);
  }
  lists.set(state, { version, until, list: list.sort(soonestFirst) });
  return list;
}

export const waitingBatches = (state: RealmState, time: number): Waiting[] =>
  [...state.batches.keys()].flatMap((id) => waitingBatch(state, id, time) ?? []);
