/** A calendar day, `YYYY-MM-DD`. Days compare as strings. */
export type Day = string;

export const DAY_SECONDS = 86_400;
export const DAY_MS = DAY_SECONDS * 1000;

export function addDays(day: Day, count: number): Day {
  return new Date(Date.parse(day) + count * DAY_MS).toISOString().split("T")[0]!;
}

/** 0 for Sunday to 6 for Saturday. */
export function weekdayOf(day: Day): number {
  return new Date(day).getUTCDay();
}
