import { z } from "zod";
import { idSchema, operationNameSchema } from "../catalogue/names";
import type { Operation } from "../catalogue/operation";
import { windowsSchema } from "../grants/terms";
import { money } from "../money/money";

export const budgetSchema = z.strictObject({
  id: idSchema,
  /** Enrolled agents, each with its sub-agents. Left out, it covers all. */
  agents: z.array(idSchema).min(1, "Name an agent, or leave the list out").max(1000).optional(),
  /** Left out, it covers all that move money. */
  operations: z
    .array(operationNameSchema)
    .min(1, "Name an operation, or leave the list out")
    .max(100)
    .optional(),
  /** Beyond these an action is denied. */
  limits: windowsSchema,
  /** Beyond these an action is held for a person. */
  unattended: windowsSchema,
});

/** Windows that several agents, operations and currencies share. A budget only restricts: it grants nothing. */
export type BudgetTerms = z.infer<typeof budgetSchema>;

export interface Budget extends BudgetTerms {
  /** The entry from which it counts. New terms keep it, and with it the usage, unless the currency changes. */
  countsFrom: number;
  /** The currency of its totals, if it has any. */
  currency: string | undefined;
}

export const currenciesOf = ({ limits, unattended }: BudgetTerms) => [
  ...new Set([...limits, ...unattended].flatMap(({ total }) => (total ? money(total).currency : []))),
];

export const coversAgent = ({ agents }: BudgetTerms, agent: string) => agents?.includes(agent) ?? true;

export const coversOperation = ({ operations }: BudgetTerms, { name, exposure }: Operation) =>
  operations?.includes(name) ?? exposure !== undefined;

export const budgetMeterName = ({ countsFrom, id }: Budget, kind: string) => `${id} ${countsFrom} ${kind}`;
