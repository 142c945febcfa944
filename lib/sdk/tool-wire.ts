import { z } from "zod";

const objectSchema = z.record(z.string(), z.unknown());
const inputSchema = z.looseObject({ type: z.literal("object") }).describe("JSON Schema");

export const billSchema = z
  .object({
    number: z.string(),
    payee: z.string(),
    account: z.string(),
    dueOn: z.iso.date(),
    amount: z.string().describe("As the accounting system lists it"),
    remaining: z.string().describe("What is neither paid nor waiting to be"),
  })
  .meta({ id: "Bill" });

export const todaySchema = z.object({
  now: z.iso.datetime(),
  today: z.iso.date().describe("At the bank that performs payments.send"),
  cutOffs: z.array(
    z.object({
      operation: z.string(),
      currency: z.string().optional(),
      timeZone: z.string(),
      today: z.iso.date(),
      cutOff: z.string().describe("HH:MM, in that time zone"),
      earliestDay: z.iso.date().describe("The first day that an action can still be given"),
      closesAt: z.iso.datetime().describe("When it is too late for that day"),
    }),
  ),
});

const upstreamToolSchema = z.object({
  name: z.string(),
  title: z.string().optional(),
  description: z.string().optional(),
  inputSchema,
  outputSchema: objectSchema.optional(),
  annotations: objectSchema.optional(),
});

export const passedToolsSchema = z.object({
  items: z.array(z.object({ connector: z.string(), tool: upstreamToolSchema })),
  unreachable: z.array(z.string()).describe("Connectors whose tools could not be listed just now"),
});

export const passedAnswerSchema = z.object({
  result: objectSchema.optional().describe("The server's MCP result, which may have isError"),
  error: z
    .object({ code: z.int(), message: z.string(), data: z.unknown().optional() })
    .optional()
    .describe("The server's JSON-RPC error, if it gave no result"),
});

export const toolListSchema = z.object({
  instructions: z.string().describe("For the model's system prompt"),
  tools: z.array(
    z.object({
      name: z.string(),
      title: z.string(),
      description: z.string(),
      inputSchema,
      readOnly: z.boolean(),
    }),
  ),
});

export const toolRunSchema = z.object({
  isError: z.boolean().optional(),
  value: objectSchema.optional().describe("What to tell the model"),
  sign: z
    .object({ typ: z.string(), claims: objectSchema })
    .optional()
    .describe("Nothing was done. Check these claims, sign them and send the call again with `signed`"),
});

export type Bill = z.infer<typeof billSchema>;
export type Today = z.infer<typeof todaySchema>;
export type UpstreamTool = z.infer<typeof upstreamToolSchema>;
export type PassedTools = z.infer<typeof passedToolsSchema>;
export type PassedAnswer = z.infer<typeof passedAnswerSchema>;
