import { z } from "zod";
import { idSchema, labelSchema, operationNameSchema } from "../kernel/catalogue/names";
import { amountSchema } from "../kernel/money/money";

export const taskRequestSchema = z.object({
  purpose: labelSchema.describe("What the money is for. Admins read it"),
  total: amountSchema.describe('The most to be spent in all, as in "3000.00 EUR"'),
  payees: z
    .array(idSchema)
    .min(1, "Name at least one payee")
    .max(100)
    .describe("The ids of those to be paid"),
  lastDay: z.iso
    .date("Write a day as YYYY-MM-DD")
    .describe("YYYY-MM-DD. The grant lasts to the end of this day, in the realm's time zone"),
  account: idSchema
    .optional()
    .describe("The account to pay from. By default, those of the agent's other grants"),
  operation: operationNameSchema.optional().describe("By default, payments.send"),
});

export const taskSchema = z
  .object({
    id: z.string().describe("The id of the grant, once two admins have signed"),
    status: z.enum(["pending", "granted", "ended"]),
  })
  .meta({ id: "Task" });

export type TaskRequest = z.input<typeof taskRequestSchema>;
export type Task = z.infer<typeof taskSchema>;
