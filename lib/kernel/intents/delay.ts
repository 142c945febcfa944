import type { Obligation } from "../approvals/obligation";
import type { OpenIntent } from "./open-intent";

type Waiting = Pick<OpenIntent, "obligations" | "approvals" | "waitingSince" | "batchNeeds">;

export const dateDueOf = (obligations: Obligation[]) =>
  obligations.find((due) => due.kind === "date")?.at ?? 0;

/** Delays run side by side, so the longest counts. */
export const longestDelayMs = (obligations: Obligation[]) =>
  obligations.reduce(
    (longest, due) => (due.kind === "delay" ? Math.max(longest, due.seconds * 1000) : longest),
    0,
  );

/** A batch waits as long as any of its lines must. */
export function delayMsOf({ obligations, batchNeeds }: Pick<Waiting, "obligations" | "batchNeeds">): number {
  return Math.max(longestDelayMs(obligations), longestDelayMs(batchNeeds?.obligations ?? []));
}

/** When its date has come and its delay has run, counted from its last approval. 0 if it has neither. */
export function releaseTimeOf(intent: Waiting): number {
  const { obligations, approvals, waitingSince } = intent;
  const delayMs = delayMsOf(intent);
  const delayed = delayMs && Math.max(waitingSince, ...approvals.map(({ time }) => time)) + delayMs;
  return Math.max(dateDueOf(obligations), delayed);
}
