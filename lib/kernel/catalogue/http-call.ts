import { z } from "zod";
import {
  faultOfText,
  faultsOfTemplate,
  namesIn,
  templateSchema,
  type Fault,
  type Placeholders,
} from "./template";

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

const target = {
  path: httpPathSchema,
  query: z.record(z.string(), scalar).optional(),
  headers: headersSchema.optional(),
  executed: z.array(answerSchema).min(1),
  /** Definite refusals. An answer that is in neither list leaves the outcome unknown. */
  failed: z.array(answerSchema).optional(),
};

/** How an operation becomes a request to an existing endpoint. */
export const httpCallSchema = z.strictObject({
  method: z.enum(["GET", "POST", "PUT", "PATCH", "DELETE"]),
  ...target,
  body: templateSchema.optional(),
  form: z.record(z.string(), scalar).optional(),
  /** A GET that tells what became of a request whose answer was lost. */
  lookup: z.strictObject(target).optional(),
});

export type HttpCall = z.infer<typeof httpCallSchema>;
export type HttpTarget = NonNullable<HttpCall["lookup"]>;
export type AnswerPattern = z.infer<typeof answerSchema>;
export type Where = z.infer<typeof whereSchema>;

const isBare = (answer: AnswerPattern) =>
  typeof answer === "number" || Object.keys(answer.where).length === 0;
const statusOf = (answer: AnswerPattern) => (typeof answer === "number" ? answer : answer.status);

function* faultsOfTarget(call: HttpTarget, known: Placeholders, at: Fault[0]): Generator<Fault> {
  for (const segment of call.path.split("/")) {
    const fault = /^\.\.?$/.test(segment) ? 'A path cannot hold "." or ".."' : faultOfText(segment, known);
    if (fault) yield [[...at, "path"], fault];
  }
  yield* faultsOfTemplate(call.query, known, [...at, "query"]);
  yield* faultsOfTemplate(call.headers, known, [...at, "headers"]);
  for (const [name, value] of Object.entries(call.headers ?? {})) {
    if (namesIn(value).some((placeholder) => known.get(placeholder)?.freeText))
      yield [[...at, "headers", name], "Free text cannot go in a header"];
  }
  for (const [position, answer] of (call.failed ?? []).entries()) {
    const status = statusOf(answer);
    if (!isBare(answer)) continue;
    const path = [...at, "failed", position];
    if (call.executed.some((other) => statusOf(other) === status))
      yield [path, `${status} cannot mean both executed and failed: tell them apart with \`where\``];
    if (status >= 500 || status === 408 || (status >= 300 && status < 400))
      yield [
        path,
        `HTTP ${status} alone does not show that nothing happened: add \`where\`, or leave it out`,
      ];
  }
}

export function* faultsOfHttpCall(call: HttpCall, known: Placeholders): Generator<Fault> {
  const { method, body, form, lookup } = call;
  yield* faultsOfTarget(call, known, []);
  yield* faultsOfTemplate(body, known, ["body"]);
  yield* faultsOfTemplate(form, known, ["form"]);
  if (body !== undefined && form) yield [["form"], "Give a body or a form, not both"];
  if (method === "GET" && (body !== undefined || form)) yield [["method"], "A GET has no body"];
  if (!lookup) return;
  yield* faultsOfTarget(lookup, known, ["lookup"]);
  const { path, query, headers } = lookup;
  if (!JSON.stringify([path, query, headers]).includes("${intent.id}"))
    yield [["lookup"], "A look-up must name ${intent.id}, or it could find another action"];
  if (lookup.failed?.some((answer) => isBare(answer) || statusOf(answer) >= 300)) {
    yield [
      ["lookup", "failed"],
      'Only a record that says so shows a failure: give a 2xx status and `where`. "Not found" may be a slow request',
    ];
  }
}
