import { z } from "zod";
import { agentIdSchema } from "../../kernel/agents/request";
import { addDays } from "../../kernel/calendar/day";
import { idSchema, operationNameSchema, textSchema } from "../../kernel/catalogue/names";
import { instantAt } from "../../kernel/versions/host-time-zones";
import { FATE_GROUPS, FATES, type FateGroup } from "../intents/fate";

function isZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat("en", { timeZone }));
  } catch {
    return false;
  }
}

const momentSchema = z
  .union([z.iso.date(), z.iso.datetime({ offset: true })], {
    error: "Give a day such as 2027-01-04, or a moment such as 2027-01-04T14:30:00Z",
  })
  .refine((text) => text < "9999", "That is too far ahead");
const timeSchema = z.iso.time({ precision: -1, error: "Give a time of day such as 14:30" });

/** What the list of intents, its totals, its export and `procura report` can be narrowed by. */
export const filterSchema = z.object({
  /** The start of an intent's id, or any part of its reference or of its payee's name. */
  q: textSchema(200).optional(),
  status: z
    .enum(
      [...FATES, ...(Object.keys(FATE_GROUPS) as FateGroup[]), "play", "asked"],
      "There is no such status",
    )
    .optional(),
  /** An enrolled agent stands for its sub-agents too. */
  agent: agentIdSchema.optional(),
  payee: idSchema.optional(),
  operation: operationNameSchema.optional(),
  /** The code of what held or denied it. */
  rule: textSchema(200).optional(),
  grant: z.hex().max(64).optional(),
  /** Somebody who voted on it, or on its batch. */
  person: idSchema.optional(),
  min: textSchema(40).optional(),
  max: textSchema(40).optional(),
  from: momentSchema.optional(),
  fromTime: timeSchema.optional(),
  to: momentSchema.optional(),
  toTime: timeSchema.optional(),
  /** In which days and times of day are read. */
  zone: textSchema(64).refine(isZone, "Give a time zone such as Europe/Berlin").default("UTC"),
});

export type Filter = z.infer<typeof filterSchema>;

const isDay = (moment: string) => !moment.includes("T");

/** The first instant of the period and the first after it. A last day, or a last minute, is included whole. */
export function periodOf({ from, fromTime = "00:00", to, toTime, zone }: Filter) {
  const endOn = (day: string) =>
    toTime ? instantAt(zone, day, toTime) + 60_000 : instantAt(zone, addDays(day, 1), "00:00");
  return {
    since: from === undefined ? undefined : isDay(from) ? instantAt(zone, from, fromTime) : Date.parse(from),
    until: to === undefined ? undefined : isDay(to) ? endOn(to) : Date.parse(to),
  };
}
