import { z } from "zod";
import { amountSchema, money, type Money } from "../money/money";
import { MAX_NUMBERS } from "../references/numbers";
import { idSchema, textSchema } from "./names";
import type { Operation } from "./operation";
import type { Param, Params, ParamValue } from "./param";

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
    case "text":
      return textSchema(param.maxLength).min(1, "Cannot be empty");
    case "integer":
      return z.int().min(param.min).max(param.max);
    case "choice":
      return z.enum(param.values);
  }
}

/** Makes `build` run once for each operation. A version of an operation never changes. */
export function perOperation<T>(build: (operation: Operation) => T): (operation: Operation) => T {
  const built = new WeakMap<Operation, T>();
  return (operation) => {
    if (!built.has(operation)) built.set(operation, build(operation));
    return built.get(operation)!;
  };
}

/** A strict schema over an operation's parameters, given the schema of each one. */
export function schemaOverParams(operation: Operation, schemaOf: (param: Param) => z.ZodType<ParamValue>) {
  const fields = operation.order.map((name) => {
    const param = operation.params[name]!;
    const schema = schemaOf(param).describe(param.description ?? param.label);
    return [name, param.optional ? schema.optional() : schema];
  });
  return z.strictObject(Object.fromEntries(fields)) as z.ZodType<Params>;
}

/** Validates and normalises parameters. Unknown ones are refused. */
export const paramsSchema = perOperation((operation) => schemaOverParams(operation, valueSchema));

/** The most that the action can lose, or undefined for an operation that is not priced. */
export function exposureOf({ exposure }: Pick<Operation, "exposure">, params: Params): Money | undefined {
  if (!exposure) return undefined;
  const each = money(params[exposure.amount] as string);
  return exposure.times ? { ...each, minor: each.minor * BigInt(params[exposure.times] as number) } : each;
}

/** The money parameters that no limit would count. */
export const uncountedAmountsOf = perOperation(({ exposure, order, params }) =>
  order.filter((name) => exposure && params[name]!.type === "money" && name !== exposure.amount),
);
