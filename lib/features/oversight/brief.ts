import { z } from "zod";
import { digestSchema } from "../../kernel/catalogue/names";
import { paramValuesSchema, type Params } from "../../kernel/catalogue/param";
import { formatMoney } from "../../kernel/money/money";
import { NAME_CHECKS, ORIGINS, SCREENINGS } from "../../kernel/policy/attributes";
import type { PolicyRequest } from "../../kernel/policy/contract";

/** What a reviewer is shown. It has no account number, and nothing that tells a test from an intent. */
export const briefSchema = z.object({
  agent: z.string(),
  operation: z.string(),
  title: z.string(),
  params: paramValuesSchema,
  amount: z.string().optional().describe("The whole value at stake"),
  payee: z
    .object({
      id: z.string(),
      name: z.string().optional(),
      country: z.string(),
      payments: z.int().describe("Earlier executed payments to this payee"),
      detailsAgeDays: z.int(),
      detailsChanged: z.boolean(),
      nameCheck: z.enum(NAME_CHECKS),
      screening: z.enum(SCREENINGS),
    })
    .optional(),
  risk: z.int(),
  duplicate: z.boolean(),
  origins: z.array(z.enum(ORIGINS)),
  case: z.string().optional().describe("The proposing agent's own words. Unverified"),
});

export type Brief = z.infer<typeof briefSchema>;

/** One piece of a reviewer's work. */
export const assignmentSchema = z.object({
  id: z.string(),
  subject: digestSchema.describe("What the verdict signs"),
  deadline: z.iso.datetime(),
  brief: briefSchema,
});

export type Assignment = z.infer<typeof assignmentSchema>;

/** `params` are the plain ones. The payee's name is added when the brief is served, so that it stays erasable. */
export function briefOf(request: PolicyRequest, params: Params, businessCase: string | undefined): Brief {
  const { agent, operation, exposure, payee, risk, duplicate, origins } = request;
  return briefSchema.parse({
    agent,
    operation: operation.name,
    title: operation.title,
    params: Object.fromEntries(
      operation.order.filter((name) => name in params).map((name) => [name, params[name]]),
    ),
    amount: exposure && formatMoney(exposure),
    payee,
    risk,
    duplicate,
    origins,
    case: businessCase || undefined,
  });
}
