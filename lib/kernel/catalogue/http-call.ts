import { z } from "zod";
import { templateSchema } from "./template";

export const DEFAULT_PENDING_SECONDS = 86_400;

/** Headers that say where a request goes or where it ends, which `fetch` alone sets. */
const RESERVED_HEADER =
  /^(host|connection|content-length|content-type|transfer-encoding|upgrade|expect|keep-alive)$/i;

export const headersSchema = z
  .record(z.string(), z.string().regex(/^[ -~]{1,2000}$/, "A header's value is printable ASCII"))
  .superRefine((headers, context) => {
    for (const name of Object.keys(headers)) {
      if (!/^[\w-]{1,100}$/.test(name) || RESERVED_HEADER.test(name))
        context.addIssue({ code: "custom", path: [name], message: "This header cannot be set" });
    }
  });

/** The members of an answer's JSON, by dotted path, with the value or values that each must have. */
const scalar = z.union([z.string(), z.number(), z.boolean()]);
const whereSchema = z.record(z.string().min(1), z.union([scalar, z.array(scalar).min(1)]));

const statusSchema = z.int().min(200).max(599);
const answerSchema = z.union([statusSchema, z.strictObject({ status: statusSchema, where: whereSchema })]);

export const httpPathSchema = z
  .string()
  .max(1000)
  .regex(/^\/[\w.~!$&'()*+,;=:@/{}-]*$/, 'A path starts with "/" and has no spaces, "%" or "?": use `query`');

const fieldsSchema = z.record(z.string(), templateSchema);

const target = {
  path: httpPathSchema,
  query: fieldsSchema.optional(),
  headers: headersSchema.optional(),
  executed: z.array(answerSchema).min(1),
  /** Accepted, with the outcome to come. */
  pending: z.array(answerSchema).optional(),
  /** Definite refusals. An answer that is in no list leaves the outcome unknown. */
  failed: z.array(answerSchema).optional(),
};

const lookupSchema = z.strictObject({
  ...target,
  /** For an answer that is a list: where the list is, and which item is the action. */
  find: z.strictObject({ in: z.string().min(1).optional(), where: whereSchema }).optional(),
});

/** How an operation becomes a request to an existing endpoint. */
export const httpCallSchema = z.strictObject({
  method: z.enum(["GET", "POST", "PUT", "PATCH", "DELETE"]),
  ...target,
  /** Not performed, and worth sending again. */
  retry: z.array(answerSchema).optional(),
  body: templateSchema.optional(),
  form: fieldsSchema.optional(),
  /** A GET that tells what became of the request. */
  lookup: lookupSchema.optional(),
  /** Takes the place of a `lookup` that needs the first answer, when that was lost. */
  search: lookupSchema.optional(),
  /** How long after a `pending` answer a look-up may fail to find the action before its outcome is unknown. */
  pendingSeconds: z
    .int()
    .min(1)
    .max(90 * 86_400)
    .optional(),
});

export type HttpCall = z.infer<typeof httpCallSchema>;
export type HttpTarget = z.infer<typeof lookupSchema> & Pick<HttpCall, "retry">;
export type AnswerPattern = z.infer<typeof answerSchema>;
export type Where = z.infer<typeof whereSchema>;

export const MEANINGS = ["executed", "pending", "failed", "retry"] as const;
export type Meaning = (typeof MEANINGS)[number];

export const statusOf = (answer: AnswerPattern) => (typeof answer === "number" ? answer : answer.status);
export const whereOf = (answer: AnswerPattern): Where => (typeof answer === "number" ? {} : answer.where);
