import { z } from "zod";
import { httpPathSchema } from "../catalogue/http-call";
import { digestSchema, paramNameSchema } from "../catalogue/names";
import type { Param } from "../catalogue/param";
import { placeholdersOf } from "../catalogue/placeholders";
import { faultOfText, faultsOfTemplate, namesIn, type Fault } from "../catalogue/template";
import { toolCallSchema } from "../catalogue/tool-call";
import { foldedSchema, tagSchema } from "../crypto/tag";
import { amountOrZeroSchema } from "../money/money";
import { refuse } from "../refusal";

const MAX_FACTS = 16;
const dotted = z.string().min(1).max(200);
/** The answer may leave it out, or give null. */
const optional = z.boolean().optional();

const factSchema = z.discriminatedUnion("type", [
  z.strictObject({ type: z.enum(["text", "boolean", "integer"]), path: dotted, optional }),
  z.strictObject({
    type: z.literal("money"),
    minor: dotted.optional(),
    decimal: dotted.optional(),
    /** A path, or a code such as EUR for a system that has only one. */
    currency: dotted,
    optional,
  }),
]);

/** How an operation's connector finds the record that an action names, and what is read from it. */
export const lookUpSchema = z.strictObject({
  /** The parameter that names the record. */
  key: paramNameSchema,
  /** A GET. 404 means that there is no such record. */
  path: httpPathSchema.optional(),
  /** Its `failed` are the openings of the errors which mean that there is no such record. */
  tool: toolCallSchema.optional(),
  facts: z.record(paramNameSchema, factSchema),
  /** The fact that all actions on the record total at most. */
  cap: paramNameSchema.optional(),
});

export type LookUp = z.infer<typeof lookUpSchema>;
export type FactRule = z.infer<typeof factSchema>;
export type FactValues = Record<string, string | number | boolean>;

interface Looking {
  params: Record<string, Param>;
  exposure?: object | undefined;
  bankRecord?: object | undefined;
}

export function* faultsOfLookUp(lookUp: LookUp, { params, exposure, bankRecord }: Looking): Generator<Fault> {
  const { key, path, tool, facts, cap } = lookUp;
  const param = params[key];
  if (!param || param.optional || (param.type !== "text" && param.type !== "integer"))
    return yield [["key"], "A record is named by a required text or integer parameter"];
  if (bankRecord) yield [[], "An operation has a bank record or a look-up, not both"];
  if ((path === undefined) === (tool === undefined)) yield [[], "Give either a `path` or a `tool`"];
  // If anything else could choose the record, one record could be counted under many keys.
  const known = new Map([...placeholdersOf(params)].filter(([name]) => name === `params.${key}`));
  for (const segment of path?.split("/") ?? []) {
    const fault = /^\.\.?$/.test(segment) ? 'A path cannot hold "." or ".."' : faultOfText(segment, known);
    if (fault) yield [["path"], fault];
  }
  yield* faultsOfTemplate(tool?.arguments, known, ["tool", "arguments"]);
  if (!namesIn(path ?? JSON.stringify(tool?.arguments ?? {})).includes(`params.${key}`))
    yield [[], `The look-up must name \${params.${key}}`];
  if (Object.keys(facts).length > MAX_FACTS) yield [["facts"], `A record has at most ${MAX_FACTS} facts`];
  for (const [name, fact] of Object.entries(facts)) {
    if (fact.type === "money" && (fact.minor === undefined) === (fact.decimal === undefined))
      yield [["facts", name], "Give the path of either `minor` or `decimal`"];
  }
  if (cap && (facts[cap]?.type !== "money" || facts[cap].optional || !exposure))
    yield [["cap"], "The cap is a required money fact, of an operation that has an exposure"];
}

/** What the source said of a record, or that it could not be asked. A record that does not exist has no facts. */
export const foundRecordSchema = z.strictObject({
  /** The digest of the attachment that holds the plain facts. Votes cover it. */
  details: digestSchema,
  values: z.record(paramNameSchema, z.union([z.string().max(64), z.int(), z.boolean()])),
  folded: foldedSchema.optional(),
  down: z.undefined().optional(),
});

export const lookUpFactsSchema = z.union([
  foundRecordSchema,
  z.strictObject({
    down: z.literal(true),
    details: z.undefined().optional(),
    values: z.undefined().optional(),
    folded: z.undefined().optional(),
  }),
]);

export type LookUpFacts = z.infer<typeof lookUpFactsSchema>;

const SEALED = { text: tagSchema, money: amountOrZeroSchema, boolean: z.boolean(), integer: z.int() };

const fitsLookUp = ({ facts }: LookUp, values: FactValues) =>
  Object.keys(values).every((name) => Object.hasOwn(facts, name)) &&
  Object.entries(facts).every(([name, { type, optional }]) =>
    Object.hasOwn(values, name) ? SEALED[type].safeParse(values[name]).success : optional,
  );

/** Refuses facts other than those that the operation declares. */
export const checkLookUp = ({ record }: { record?: LookUp | undefined }, found: LookUpFacts | undefined) =>
  !found || (record && (found.down || fitsLookUp(record, found.values)))
    ? undefined
    : refuse("invalid", "invalid_command", "The facts are not those that the operation looks up");
