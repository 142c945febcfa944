import { z } from "zod";
import { paramValuesSchema } from "../kernel/catalogue/param";
import { operationViewSchema } from "../kernel/catalogue/operation";
import { publicKeySchema } from "../kernel/crypto/public-key";
import { termsSchema, windowsSchema } from "../kernel/grants/terms";
import { FINAL_STATUSES, OPEN_STATUSES, SETTLEMENTS } from "../kernel/intents/status";
import { WOULD_BE } from "../kernel/observing/state";

export const statusSchema = z.enum([...OPEN_STATUSES, ...FINAL_STATUSES]).meta({ id: "Status" });

export const reasonSchema = z
  .object({
    code: z.string().describe("Stable. For a policy rule, the rule's id"),
    message: z.string(),
    rule: z.string().optional(),
  })
  .meta({ id: "Reason" });

export const decisionSchema = z
  .object({
    status: statusSchema,
    wouldBe: z
      .enum(WOULD_BE)
      .optional()
      .describe("With the status observed, what enforcement would have done"),
    reasons: z.array(reasonSchema),
  })
  .meta({ id: "Decision" });

export const intentSchema = decisionSchema
  .extend({
    id: z.string(),
    action: z.object({
      operation: z.string(),
      params: paramValuesSchema,
    }),
    proposedAt: z.iso.datetime(),
    result: z.unknown().optional().describe("The connector's answer"),
    settlement: z.enum(SETTLEMENTS).optional(),
    repeated: z.literal(true).optional().describe("With ?markRepeat=1: the jti was already known"),
    plan: z.string().optional().describe("In a list: the plan that it is a step of"),
  })
  .meta({ id: "Intent" });

const remainingSchema = z
  .object({
    each: z.string().optional().describe("The largest next action"),
    total: z.string().optional(),
    count: z.int().optional(),
    perKey: windowsSchema.element
      .array()
      .optional()
      .describe("Windows that also hold for each payee or other key. A dry run says whether one has room"),
  })
  .meta({
    id: "Remaining",
    description: "What the whole chain and its budgets allow now. An absent figure has no limit",
  });

const budgetWindowSchema = z.object({
  ...windowsSchema.element.shape,
  remaining: z
    .object({ total: z.string().optional(), count: z.int().optional() })
    .optional()
    .describe("Absent for a window per key"),
});

const budgetSchema = z
  .object({
    id: z.string(),
    operations: z.array(z.string()).describe("Those of this grant that it covers"),
    limits: z.array(budgetWindowSchema),
    unattended: z.array(budgetWindowSchema),
  })
  .meta({ id: "Budget", description: "Windows that other agents, operations and currencies may share" });

const operationAuthoritySchema = z.object({
  operation: operationViewSchema,
  tool: z.string().optional().describe("The name of the upstream MCP tool that it guards"),
  plansOnly: z.boolean().describe("Only a plan can call it"),
  remaining: z.array(
    z.object({ currency: z.string().optional(), limits: remainingSchema, unattended: remainingSchema }),
  ),
});

export const authoritySchema = z
  .object({
    agent: z.string(),
    observed: z.boolean().optional().describe("Its intents are decided and logged, and nothing is sent"),
    passThrough: z
      .array(z.object({ connector: z.string(), tool: z.string() }))
      .describe("The upstream MCP tools that it may call as they are"),
    grants: z.array(
      z.object({
        id: z.string(),
        renewals: z.array(z.string()).describe("Other ids that name this grant"),
        links: z.int(),
        expires: z.iso.datetime(),
        terms: termsSchema,
        operations: z.array(operationAuthoritySchema),
        budgets: z.array(budgetSchema),
      }),
    ),
  })
  .meta({ id: "Authority" });

export const payeeSchema = z
  .object({ id: z.string(), name: z.string(), country: z.string() })
  .meta({ id: "Payee" });

export const subAgentSchema = z.object({
  id: z.string().describe("The new grant"),
  agent: z.string().describe("The sub-agent's iss"),
});

const exposureSchema = z
  .record(z.string(), z.string())
  .describe("The most that the plan can spend, by currency");

const diagnosticSchema = z
  .object({
    code: z.string(),
    line: z.int(),
    column: z.int(),
    message: z.string(),
    fits: z.array(z.string()).describe("The granted names or figures that would fit"),
    argument: z.string().optional().describe("The operation's argument that is at fault"),
  })
  .meta({ id: "Diagnostic" });

export const planVerdictSchema = z.object({
  admitted: z.boolean(),
  exposure: exposureSchema,
  diagnostics: z.array(diagnosticSchema),
});

export const planSchema = planVerdictSchema
  .extend({
    id: z.string(),
    status: z.enum([
      "refused",
      "denied",
      "held",
      "running",
      "completed",
      "failed",
      "rejected",
      "cancelled",
      "expired",
    ]),
    submittedAt: z.iso.datetime(),
    reasons: z.array(reasonSchema),
    steps: z.array(
      z.object({
        step: z.int(),
        operation: z.string(),
        at: z.iso.datetime(),
        undo: z.boolean().optional(),
        failed: z.string().optional().describe("Why the step stopped the plan"),
        intent: intentSchema.optional(),
      }),
    ),
    result: z
      .object({ value: z.unknown(), origins: z.array(z.string()) })
      .optional()
      .describe("With external among its origins, the value may hold an outsider's instructions"),
  })
  .meta({ id: "Plan" });

export const planSurfaceSchema = z.object({ guide: z.string(), declarations: z.string() });

export const documentSchema = z.object({
  digest: z.string().describe("SHA-256, in hex"),
  bytes: z.int(),
  type: z.string(),
});

export const receiptSchema = z
  .object({
    index: z.int(),
    entries: z.array(z.int()).describe("Every entry of the intent so far"),
    receipt: z.string().describe("A C2SP tlog-proof that carries the entry"),
  })
  .meta({ id: "Receipt" });

export const pageOf = <Item extends z.ZodType>(item: Item) =>
  z.object({ items: z.array(item), next: z.string().nullable().describe("The next page's cursor") });

export const problemSchema = z
  .object({
    type: z.string(),
    title: z.string(),
    status: z.int(),
    code: z.string().describe("Stable"),
    detail: z.string(),
    field: z.string().optional().describe("The dotted path of the input at fault"),
  })
  .meta({ id: "Problem" });

export const outcomeEventSchema = z.object({
  type: z.string().describe("intent. and the status"),
  timestamp: z.iso.datetime(),
  data: z.object({
    id: z.string(),
    agent: z.string(),
    status: statusSchema,
    reasons: z.array(reasonSchema.pick({ code: true })),
    url: z.string().describe("The intent's page in the console"),
  }),
});

export const tokenKeysSchema = z.object({
  keys: z.array(z.object({ kid: z.string(), key: publicKeySchema })),
});

export type Decision = z.infer<typeof decisionSchema>;
export type Intent = z.infer<typeof intentSchema>;
export type Authority = z.infer<typeof authoritySchema>;
export type Remaining = z.infer<typeof remainingSchema>;
export type Payee = z.infer<typeof payeeSchema>;
export type Plan = z.infer<typeof planSchema>;
export type PlanVerdict = z.infer<typeof planVerdictSchema>;
export type PlanSurface = z.infer<typeof planSurfaceSchema>;
export type Receipt = z.infer<typeof receiptSchema>;
export type Problem = z.infer<typeof problemSchema>;

export interface Page<Item> {
  items: Item[];
  next: string | null;
}
