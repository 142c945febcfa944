import { z } from "zod";
import {
  countrySchema,
  idSchema,
  labelSchema,
  operationNameSchema,
  paramNameSchema,
} from "../catalogue/names";
import { amountSchema, currencySchema } from "../money/money";

export const MAX_CHAIN_LINKS = 16;
export const MAX_WINDOW_SECONDS = 366 * 86_400;

/** An absent or empty list allows nothing. Only the word "any" allows everything. */
const allowed = <T extends z.ZodType>(item: T) =>
  z.union([z.literal("any"), z.array(item).max(1000)]).optional();

const windowSchema = z
  .strictObject({
    /** The length of a sliding window. Without it, the window is the grant's lifetime. */
    seconds: z.int().min(1).max(MAX_WINDOW_SECONDS).optional(),
    count: z.int("Give a whole number").min(1, "Give at least 1, or leave it out").optional(),
    total: amountSchema.optional(),
    /** Gives each value of a key its own window: `payee`, a parameter, or `record.` and a fact. Since version 2. */
    per: z
      .string()
      .regex(/^(record\.)?[a-z]\w{0,31}$/, "Write payee, the name of a parameter, or record.NAME")
      .refine((name) => !(name.replace("record.", "") in Object.prototype), "This name is reserved")
      .optional(),
  })
  .refine(({ count, total }) => count !== undefined || total !== undefined, "Give a count, a total or both");

export const windowsSchema = z.array(windowSchema).max(8, "At most 8 windows");

/** The limit in one currency. For an operation that is not priced it has counts only, and no currency. */
const limitSchema = z.strictObject({
  currency: currencySchema.optional(),
  each: amountSchema.optional(),
  windows: windowsSchema,
});

export const permissionSchema = z.strictObject({
  operation: operationNameSchema,
  accounts: allowed(idSchema),
  /** A payee is allowed when it is listed here or belongs to one of `payeeGroups`. */
  payees: allowed(idSchema),
  payeeGroups: z.array(idSchema).max(100).optional(),
  countries: allowed(countrySchema),
  /** The values allowed for each choice parameter. */
  choices: z.record(paramNameSchema, allowed(labelSchema)).optional(),
  /** An action that names no bill or other record is denied. */
  requireRecord: z.boolean().optional(),
  /** Beyond these an action is denied. So is one in a currency that has no limit here. */
  limits: z.array(limitSchema).max(50),
  /** Beyond these an action is held for a person. So is one in a currency that has no limit here. */
  unattended: z.array(limitSchema).max(50),
});

/** What a grant allows. Times are milliseconds since the epoch, and validity is half-open. */
export const termsSchema = z.strictObject({
  label: labelSchema,
  notBefore: z.int().min(0).max(8.64e15),
  expires: z.int().min(0).max(8.64e15),
  /** How many more links may follow this one. */
  depth: z
    .int()
    .min(0)
    .max(MAX_CHAIN_LINKS - 1, `A chain has at most ${MAX_CHAIN_LINKS} links, this one included`),
  plansOnly: z.boolean().optional(),
  /** It is for one piece of work, beside the agent's standing grants. No decision reads this. Since version 2. */
  task: z.literal(true).optional(),
  permissions: z.array(permissionSchema).min(1).max(100),
});

export type LimitWindow = z.infer<typeof windowSchema>;
export type Limit = z.infer<typeof limitSchema>;
export type Permission = z.infer<typeof permissionSchema>;
export type Terms = z.infer<typeof termsSchema>;
export type Allowed = Permission["accounts"];

export function permissionFor(terms: Terms, operation: string): Permission | undefined {
  return terms.permissions.find((permission) => permission.operation === operation);
}

export function limitIn(limits: Limit[], currency: string | undefined): Limit | undefined {
  return limits.find((limit) => limit.currency === currency);
}

export function allows(list: Allowed, value: string): boolean {
  return list === "any" || (list?.includes(value) ?? false);
}
