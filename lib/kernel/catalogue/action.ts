import { z } from "zod";
import { amountSchema, MAX_MINOR, money, type Money } from "../money/money";
import { MAX_NUMBERS } from "../references/numbers";
import { amountsIn, holdsMoney, totalOf } from "./amounts";
import { asJsonText } from "./json-text";
import { idSchema, textSchema } from "./names";
import type { Operation } from "./operation";
import { isStructure, type Param, type Params, type ParamValue } from "./param";

/** What an agent proposes, in plain text. */
export interface Action {
  operation: string;
  params: Params;
}

export const recordIdSchema = z.string().regex(/^[A-Za-z0-9][\w.:/-]{0,63}$/, "Not the id of a bank record");

export function valueSchema(param: Param): z.ZodType<ParamValue> {
  switch (param.type) {
    case "account":
    case "payee":
      return idSchema;
    case "record":
      return recordIdSchema;
    case "standingOrder":
      return z.string().regex(/^[0-9a-f]{32}$/, "Give the id of the intent that made the standing order");
    case "bills":
      return z
        .array(textSchema(140).regex(/[\p{L}\p{N}]/u, "A bill's number has a letter or a digit"))
        .min(1, "List at least one bill, or leave it out")
        .max(MAX_NUMBERS, `A payment settles at most ${MAX_NUMBERS} bills`);
    case "money":
      return amountSchema;
    case "boolean":
      return z.boolean();
    case "day":
      return z.iso.date("Write a day as YYYY-MM-DD");
    case "text": {
      const text = textSchema(param.maxLength).min(param.mayBeEmpty ? 0 : 1, "Cannot be empty");
      return param.json ? asJsonText(text) : text;
    }
    case "integer":
      return z.int().min(param.min).max(param.max);
    case "choice":
      return z.enum(param.values);
    case "list":
      return z
        .array(valueSchema(param.items))
        .min(1, "A list has at least one item")
        .max(param.maxItems, `At most ${param.maxItems} items`);
    case "object":
      return schemaOver(Object.keys(param.fields).sort(), param.fields, valueSchema);
  }
}

type SchemaOf = (param: Param) => z.ZodType<ParamValue>;

function schemaOver(names: string[], params: Record<string, Param>, schemaOf: SchemaOf) {
  const fields = names.map((name) => {
    const param = params[name]!;
    const schema = schemaOf(param).describe(param.description ?? param.label);
    return [name, param.optional ? schema.optional() : schema];
  });
  return z.strictObject(Object.fromEntries(fields)) as z.ZodType<Params>;
}

/** Makes `build` run once for each operation. A version of an operation never changes. */
export function perOperation<T, Of extends object = Operation>(
  build: (operation: Of) => T,
): (operation: Of) => T {
  const built = new WeakMap<Of, T>();
  return (operation) => {
    if (!built.has(operation)) built.set(operation, build(operation));
    return built.get(operation)!;
  };
}

/** The parameters whose amounts are added up: the exposure, and every list or object that holds money. */
export const countedOf = ({ exposure, params }: Pricing) =>
  Object.keys(params).filter(
    (name) => name === exposure?.amount || (isStructure(params[name]!) && holdsMoney(params[name]!)),
  );

type Pricing = Pick<Operation, "exposure" | "params">;

const countedAmountsIn = (operation: Pricing, values: Params) =>
  countedOf(operation).flatMap((name) => amountsIn(operation.params[name]!, values[name]));

/** Whether its exposure is a sum, and not just the value of one parameter. */
export const addsAmountsUp = perOperation((operation: Pricing) =>
  countedOf(operation).some((name) => isStructure(operation.params[name]!)),
);

/** A strict schema over an operation's parameters, given the schema of each one. */
export function schemaOverParams(operation: Operation, schemaOf: SchemaOf): z.ZodType<Params> {
  const schema = schemaOver(operation.order, operation.params, schemaOf);
  if (!addsAmountsUp(operation)) return schema;
  return schema.superRefine((values, context) => {
    if (context.issues.length > 0) return;
    const amounts = countedAmountsIn(operation, values);
    const currencies = [...new Set(amounts.map(({ currency }) => currency))];
    if (currencies.length > 1)
      context.addIssue(`The amounts of one action are in one currency, not in ${currencies.join(" and ")}`);
    else if ((totalOf(amounts)?.minor ?? 0n) > MAX_MINOR)
      context.addIssue("The amounts of one action add up to at most 2^53 - 1 minor units");
  });
}

/** Validates and normalises parameters. Unknown ones are refused. */
export const paramsSchema = perOperation((operation) => schemaOverParams(operation, valueSchema));

/** The most that the action can lose, or undefined for an operation that is not priced. */
export function exposureOf(operation: Pricing, params: Params): Money | undefined {
  const { exposure } = operation;
  if (!exposure) return undefined;
  if (addsAmountsUp(operation)) return totalOf(countedAmountsIn(operation, params));
  const each = money(params[exposure.amount] as string);
  return exposure.times ? { ...each, minor: each.minor * BigInt(params[exposure.times] as number) } : each;
}

/** The money parameters that no limit would count. */
export const uncountedAmountsOf = perOperation(({ exposure, order, params }) =>
  order.filter((name) => exposure && params[name]!.type === "money" && name !== exposure.amount),
);
