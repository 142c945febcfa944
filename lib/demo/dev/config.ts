import { z } from "zod";
import { standardOperations } from "../../formats/standard-operations";
import { bankAccountSchema, ibanSchema, payeeDetailsSchema } from "../../kernel/catalogue/bank-account";
import { idSchema, labelSchema, operationNameSchema } from "../../kernel/catalogue/names";
import { operationSchema } from "../../kernel/catalogue/operation";
import {
  executorConnectorSchema,
  httpConnectorSchema,
  mcpConnectorSchema,
} from "../../kernel/catalogue/outside-connector";
import { permissionSchema, termsSchema } from "../../kernel/grants/terms";
import { modelSchema } from "../../kernel/intents/envelope";
import { amountSchema } from "../../kernel/money/money";
import { policyTextSchema } from "../../kernel/policy/changes";

// The file speaks in the realm's own schemas. It only fills in what one developer should not have to type.

type Fields = Record<string, unknown>;

const isFields = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** Changes each member of a mapping. Anything else is left for the schema to refuse. */
const mapFields = (value: unknown, change: (member: Fields, name: string) => Fields) =>
  isFields(value)
    ? Object.fromEntries(
        Object.entries(value).map(([name, member]) => [
          name,
          isFields(member ?? {}) ? change((member ?? {}) as Fields, name) : member,
        ]),
      )
    : value;

/** A mapping from names to things. In YAML, a heading with nothing under it is null. */
const named = <Item extends z.ZodType>(
  name: z.ZodString,
  item: Item,
  fill = (member: Fields, _name: string) => member,
) => z.preprocess((value) => mapFields(value ?? {}, fill), z.record(name, item));

const labelOf = (name: string) =>
  name[0]!.toUpperCase() +
  name
    .slice(1)
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase();

function fillOperation(given: Fields, name: string): Fields {
  const standard = standardOperations("sandbox").find((operation) => operation.name === name);
  const operation: Fields = {
    title: name,
    description: "",
    class: "emit",
    params: {},
    ...standard,
    ...given,
    name,
  };
  const params = mapFields(operation.params, (param, paramName) => ({
    label: paramName && labelOf(paramName),
    ...(param.type === "text" && { maxLength: 140 }),
    ...param,
  }));
  return { ...operation, params, order: given.order ?? Object.keys(params ?? {}) };
}

function fillLimit(limit: unknown): unknown {
  if (!isFields(limit)) return limit;
  const windows = Array.isArray(limit.windows) ? (limit.windows as (Fields | null)[]) : [];
  const amount = [limit.each, ...windows.map((window) => window?.total)].find(
    (one) => typeof one === "string",
  );
  return { currency: amountSchema.safeParse(amount).data?.slice(-3), windows: [], ...limit };
}

function fillPermission(given: Fields, operation: string): Fields {
  const fill = (limits: unknown) => (Array.isArray(limits) ? limits.map(fillLimit) : limits);
  return { ...given, operation, limits: fill(given.limits), unattended: fill(given.unattended ?? []) };
}

/** `iban: DE89…`, or any kind of account under `account`. */
const holderSchema = z.strictObject({
  name: payeeDetailsSchema.shape.name,
  iban: ibanSchema.optional(),
  account: bankAccountSchema.optional(),
});

const withName = (member: Fields, name: string) => ({ name, ...member });

export const configSchema = z.strictObject({
  connectors: named(
    idSchema,
    z.discriminatedUnion("type", [
      httpConnectorSchema,
      mcpConnectorSchema,
      executorConnectorSchema.partial({ key: true }),
    ]),
    (connector, id) => ({ ...connector, id }),
  ),
  operations: named(operationNameSchema, operationSchema, fillOperation),
  accounts: named(
    idSchema,
    holderSchema.extend({ balance: amountSchema.default("1000000.00 EUR") }),
    withName,
  ),
  payees: named(idSchema, holderSchema.extend({ groups: z.array(idSchema).default([]) }), withName),
  agents: named(
    idSchema,
    z.strictObject({
      name: labelSchema,
      model: modelSchema.default({ family: "dev", version: "1" }),
      depth: termsSchema.shape.depth.default(1),
      plansOnly: termsSchema.shape.plansOnly,
    }),
    withName,
  ),
  grants: named(idSchema, named(operationNameSchema, permissionSchema, fillPermission)),
  rules: policyTextSchema.nullish(),
});

export type Config = z.infer<typeof configSchema>;
export type Holder = z.infer<typeof holderSchema>;
