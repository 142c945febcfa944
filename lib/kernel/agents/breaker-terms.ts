import { z } from "zod";
import { DAY_SECONDS } from "../calendar/day";

const countSchema = z.int().min(1).max(1000).optional();

/** So many denials, or so many rejections, within `seconds` freeze the agent. */
export const breakerSchema = z
  .strictObject({
    seconds: z
      .int()
      .min(1)
      .max(30 * DAY_SECONDS, "A breaker counts over at most 30 days"),
    denials: countSchema,
    rejections: countSchema,
  })
  .refine(({ denials, rejections }) => denials ?? rejections, "Give a number of denials or of rejections");

export type Breaker = z.infer<typeof breakerSchema>;
