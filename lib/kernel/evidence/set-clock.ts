import { z } from "zod";
import { defineCommand, type EntryOf } from "../command";
import { clampMarks } from "../grants/meter";
import type { OpenIntent } from "../intents/open-intent";
import type { RealmState } from "../state";
import { markEndings } from "../stops/consequences";
import { noteSetBack } from "../tlog/punctuality";

const schema = z.strictObject({
  kind: z.literal("clock.set"),
  to: z.int().min(0).max(8.64e15),
  mayGoBack: z.boolean(),
});

/** Whether anything was done to it, or could have been, on the strength of a time after `to`. */
function restsOnLater(state: RealmState, intent: OpenIntent, to: number): boolean {
  const batch = state.batches.get(intent.provenance.group ?? "");
  const approvals = [...intent.approvals, ...(batch?.approvals ?? [])];
  return (
    intent.token !== undefined ||
    (batch ?? intent).chased === "escalated" ||
    [intent.time, intent.waitingSince, ...approvals.map(({ time }) => time)].some((time) => time > to)
  );
}

/** What had run out by `from` stays ended, and what was begun after `to` ends too. */
function endWhatWasAhead(state: RealmState, from: number, to: number, index: number): void {
  markEndings(state, from);
  const ending = { status: "cancelled", ground: { code: "clock_set_back", entry: index } } as const;
  for (const intent of state.intents.values()) if (restsOnLater(state, intent, to)) intent.ending ??= ending;
  for (const plan of state.plans.values())
    if (Math.max(plan.time, plan.approval?.time ?? 0) > to) plan.ending ??= ending;
  for (const grant of state.grants.values()) if (grant.terms.expires <= from) grant.revokedAt ??= to;
  for (const [absent, { until }] of state.deputies) if (until <= from) state.deputies.delete(absent);
  state.pending.clear();
  state.oversight.tests.clear();
}

/** Whatever is dated after `to` counts as having happened at `to`, which is no earlier than it did. */
function redate(state: RealmState, to: number): void {
  const clamp = <Key extends string>(holder: Record<Key, number>, key: Key) =>
    void (holder[key] = Math.min(holder[key], to));
  for (const { meters } of state.grants.values()) for (const meter of meters.values()) clampMarks(meter, to);
  for (const { meters, approvedAmounts } of state.observations.values()) {
    for (const own of meters.values()) for (const meter of own.values()) clampMarks(meter, to);
    for (const amount of [...approvedAmounts.values()].flat()) clamp(amount, "time");
  }
  for (const meter of state.budgetMeters.values()) clampMarks(meter, to);
  for (const meter of state.toolMeters.values()) clampMarks(meter, to);
  for (const { reservation } of state.intents.values())
    if (reservation?.spentAt !== undefined) reservation.spentAt = Math.min(reservation.spentAt, to);
  for (const person of state.people.values()) clamp(person, "trustedSince");
  for (const payee of state.payees.values()) clamp(payee, "accountSince");
  for (const amounts of state.approvedAmounts.values()) for (const amount of amounts) clamp(amount, "time");
  for (const denials of state.denials.values()) for (const denial of denials) clamp(denial, "countsUntil");
  for (const { strikes = {} } of state.agents.values())
    for (const times of Object.values(strikes)) times.forEach((time, at) => (times[at] = Math.min(time, to)));
  const { objections } = state.oversight;
  for (const [key, since] of objections) objections.set(key, Math.min(since, to));
}

/** The time that the log has reached with an entry. */
export function timeAfter({ command, time }: EntryOf<{ kind: string }, object>): number {
  if (command.kind !== "clock.set") return time;
  const { to, mayGoBack } = command as z.infer<typeof schema>;
  return mayGoBack ? to : Math.max(to, time);
}

/**
 * The operator says what time it is, and the log carries on from there. Nobody signs it, since nobody can
 * sign in to a realm that is far ahead. Going back gives no authority, and the log is not `valid` again until
 * two admins have acknowledged it.
 */
export const setClock = defineCommand({
  schema,
  since: 2,
  type: (_command, { back }: { back: boolean }): string => (back ? "clock.set_back" : "clock.confirmed"),
  decide: (_state, { to, mayGoBack }, { time }) => ({ back: mayGoBack && to < time }),
  apply(state, { command: { to }, outcome, index, time }) {
    if (!outcome.back) return;
    endWhatWasAhead(state, time, to, index);
    redate(state, to);
    state.evidence.setBacks.push({ index, from: time, to });
    noteSetBack(state.evidence.punctuality, index, to);
  },
});
