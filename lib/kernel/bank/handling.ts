import { z } from "zod";
import { digestSchema, idSchema } from "../catalogue/names";
import { canonical } from "../crypto/canonical";
import type { Primitives } from "../crypto/primitives";
import type { Claim } from "../signing/statement";
import { CLOSING_REASONS } from "./outcome";

const MAX_HANDLED = 50;

export const lineIdSchema = z.string().regex(/^[0-9a-f]{32}-\w{1,10}$/, "Not the id of a line");

/** What a person does with some exceptions: hands them to an owner, or closes them. */
export const handlingSchema = z.strictObject({
  lines: z
    .array(lineIdSchema)
    .min(1, "Choose an exception")
    .max(MAX_HANDLED, `Choose at most ${MAX_HANDLED} exceptions at once`),
  step: z.union([
    z.strictObject({ owner: idSchema }),
    /** `note` is the digest of the attachment that says what was found. */
    z.strictObject({ reason: z.enum(CLOSING_REASONS), note: digestSchema }),
  ]),
  /** The latest entry that raised or handed on any of them. */
  replaces: z.int().min(0),
});

export type Handling = z.infer<typeof handlingSchema>;

export function handlingClaim(
  crypto: Pick<Primitives, "digest">,
  { lines, step, replaces }: Handling,
): Omit<Claim, "realm"> {
  return { kind: "exception.handle", subject: crypto.digest(canonical({ lines, step })), replaces };
}
