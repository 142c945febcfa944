import { z } from "zod";
import { idSchema, operationNameSchema, textSchema } from "../../catalogue/names";
import { readJson } from "../../crypto/json";
import { isRefusal, parseWith, refuse, type Refusal } from "../../refusal";
import {
  BINARY_OPERATORS,
  FAILURE_CODE,
  IDENTIFIER,
  INPUT_TYPES,
  isFieldName,
  type Annotation,
  type Expression,
  type LoweredPlan,
  type Module,
  type Routine,
  type Statement,
} from "./form";
import { MAX_DEPTH, MAX_TEXT_LENGTH } from "./limits";

const at = z.int().min(0);
const name = z.string().regex(IDENTIFIER);
const field = z.string().refine(isFieldName);
const text = z.string().max(80);
const node = <Kind extends string, Shape extends z.ZodRawShape>(is: Kind, shape: Shape) =>
  z.strictObject({ is: z.literal(is), at, ...shape });

const annotation: z.ZodType<Annotation> = z.lazy(() =>
  z.discriminatedUnion("is", [
    node("named", { name }),
    node("list", { of: annotation }),
    node("union", { options: z.array(annotation) }),
    node("record", { fields: z.array(z.tuple([field, annotation])) }),
  ]),
);

const pattern = z.strictObject({
  at,
  names: z.union([name, z.array(z.tuple([z.union([field, z.int().min(0)]), name]))]),
  annotation: annotation.optional(),
});

const expression: z.ZodType<Expression> = z.lazy(() => {
  const many = z.array(expression);
  const sides = { left: expression, right: expression };
  const access = { of: expression, name: field, optional: z.boolean() };
  return z.discriminatedUnion("is", [
    node("literal", { value: z.union([textSchema(MAX_TEXT_LENGTH), z.int(), z.boolean(), z.null()]) }),
    node("money", { text }),
    node("day", { text }),
    node("fail", { code: z.string().regex(FAILURE_CODE) }),
    node("name", { name }),
    node("input", { name: field }),
    node("template", { parts: many }),
    node("list", { items: many }),
    node("record", { fields: z.array(z.tuple([field, expression])) }),
    node("field", access),
    node("not", { of: expression }),
    node("binary", { operator: z.enum(BINARY_OPERATORS), ...sides }),
    node("logic", { operator: z.enum(["&&", "||", "??"]), ...sides }),
    node("choose", { test: expression, yes: expression, no: expression }),
    node("method", { ...access, args: many, callback: routine.optional() }),
    node("call", { name, args: many }),
    node("cross", {
      operation: z.string().max(129),
      emit: z.boolean(),
      awaited: z.boolean(),
      args: expression,
    }),
  ]);
});

const body: z.ZodType<Statement[]> = z.lazy(() =>
  z.array(
    z.discriminatedUnion("is", [
      node("bind", { pattern, mutable: z.boolean(), value: expression }),
      node("assign", { name, value: expression }),
      node("if", { test: expression, yes: body, no: body }),
      node("for", { pattern, list: expression, body }),
      node("block", { body }),
      node("break", {}),
      node("continue", {}),
      node("return", { value: expression }),
      node("do", { value: expression }),
    ]),
  ),
);

const routine: z.ZodType<Routine> = z.strictObject({
  at,
  params: z.array(pattern),
  returns: annotation.optional(),
  body,
});

const moduleShape = z.strictObject({
  imports: z.array(z.strictObject({ at, library: idSchema, name, as: name })),
  types: z.array(z.strictObject({ name, type: annotation })),
  functions: z.array(z.strictObject({ name, exported: z.boolean(), routine })),
});

const planShape = moduleShape.extend({
  declared: z.array(
    z.strictObject({
      at,
      operation: operationNameSchema,
      section: z.enum(["needs", "effects", "emits"]),
      calls: z.int().min(0).optional(),
      each: text.optional(),
      total: text.optional(),
    }),
  ),
  inputs: z.array(z.tuple([field, z.enum(INPUT_TYPES)])),
  main: routine,
});

/** A level of syntax takes at most four levels of JSON. Depth is checked first, because the schemas recurse. */
function read<T>(schema: z.ZodType<T>, text: string | undefined): T | Refusal {
  if (text === undefined) return refuse("invalid", "object_missing", "The lowered form is missing");
  const json = readJson(text, 4 * MAX_DEPTH + 16);
  return isRefusal(json) ? json : parseWith(schema, json.value, "invalid_form");
}

/** For a lowered form that comes out of a log, whose operator may have written it by hand. */
export const readForm = (text: string | undefined) => read<LoweredPlan>(planShape, text);
export const readLibrary = (text: string) => read<Module>(moduleShape, text);
