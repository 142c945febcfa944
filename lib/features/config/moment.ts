import { z } from "zod";

const MOMENT = /^([+]\d{6}|\d{4})-\d\d-\d\d(T\d\d:\d\d(:\d\d(\.\d{1,3})?)?(Z|[+-]\d\d:\d\d))?$/;

function isMoment(text: string): boolean {
  const day = text.split("T")[0]!;
  // Date.parse takes 30 February for 2 March.
  return MOMENT.test(text) && Date.parse(text) >= 0 && new Date(day).toISOString().startsWith(day);
}

/** A time in the file, as milliseconds since the epoch. A day alone means its start in UTC. */
export const momentSchema = z
  .string()
  .refine(isMoment, "Give a day, as in 2027-12-31, or a time with its zone, as in 2027-12-31T18:00:00+01:00")
  .transform(Date.parse);

export const writeMoment = (time: number) => new Date(time).toISOString().replace("T00:00:00.000Z", "");
