import { z } from "zod";
import { canonical } from "../crypto/canonical";
import { foldedSchema, tagSchema, type Tagger } from "../crypto/tag";
import type { FactValues, LookUp } from "../records/look-up";
import { amountSchema, formatMoney } from "../money/money";
import { hasDigitGroups, spellingOf } from "../references/numbers";
import {
  payeeScope,
  sealBillNumber,
  sealedNumbersSchema,
  sealNumbers,
  type SealedNumber,
} from "../references/sealed-number";
import { perOperation, schemaOverParams, valueSchema } from "./action";
import { amountsIn, holdsMoney, requiresMoney, totalOf } from "./amounts";
import { digestSchema, operationNameSchema } from "./names";
import { paramOfType, type Operation } from "./operation";
import { isSealed, isStructure, type Param, type Params, type ParamValue } from "./param";

/** An action as the log holds it: text is replaced by tags, and the plain action is an attachment. */
export const sealedActionSchema = z.strictObject({
  /** The digest of the attachment that holds the plain action. Votes and tokens are bound to it. */
  digest: digestSchema,
  /** For each text that folding changes, the tag of the result, by which windows per key count. Since version 2. */
  folded: foldedSchema.optional(),
  /** The tag of the business key, for operations that have one. */
  key: tagSchema.optional(),
  /** The bills that it lists, or the numbers that its reference cites. Since version 2. */
  numbers: sealedNumbersSchema.optional(),
  operation: operationNameSchema,
  /** Keys under which the same action may have been counted before. Since version 2. */
  otherKeys: z.array(tagSchema).max(2).optional(),
  params: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()])),
  /** The tag of the record that its operation looks up. Since version 2. */
  record: tagSchema.optional(),
  version: z.int().min(1),
});

export type SealedAction = z.infer<typeof sealedActionSchema>;

/** A list or an object is logged as its tag and then, if it holds amounts, a space and their total. */
function sealedSchemaOf(param: Param): z.ZodType<ParamValue> {
  if (!isSealed(param)) return valueSchema(param);
  if (!holdsMoney(param)) return tagSchema;
  return z.string().refine((sealed) => {
    const [tag, ...total] = sealed.split(" ");
    const mayLackTotal = total.length === 0 && !requiresMoney({ ...param, optional: false });
    return (
      tagSchema.safeParse(tag).success && (mayLackTotal || amountSchema.safeParse(total.join(" ")).success)
    );
  }, "Expected a tag and a total");
}

function sealValue(tag: Tagger, param: Param, value: ParamValue) {
  if (!isSealed(param)) return value as string | number | boolean;
  if (!isStructure(param)) return tag(typeof value === "string" ? value : JSON.stringify(value));
  const total = totalOf(amountsIn(param, value));
  return tag(canonical(value)) + (total ? ` ${formatMoney(total)}` : "");
}

export const sealedParamsSchema = perOperation((operation) => schemaOverParams(operation, sealedSchemaOf));

/** Text without its case, spaces, punctuation and invisible characters. */
export function foldText(text: string): string {
  return text
    .normalize("NFKD")
    .toUpperCase()
    .replace(/[^\p{L}\p{N}]|\p{Default_Ignorable_Code_Point}/gu, "");
}

/** The tags of the texts among `plain` once they are folded. One that folding leaves alone has that tag already. */
function foldedTags(tag: Tagger, declared: Record<string, { type: string }>, plain: Record<string, unknown>) {
  let tags: Record<string, string> | undefined;
  for (const name of Object.keys(plain).sort()) {
    if (declared[name]?.type !== "text") continue;
    const folded = foldText(String(plain[name]));
    if (folded !== plain[name]) (tags ??= {})[name] = tag(folded);
  }
  return tags;
}

export const sealFacts = (tag: Tagger, { facts }: LookUp, plain: FactValues) => ({
  folded: foldedTags(tag, facts, plain),
  values: Object.fromEntries(
    Object.entries(plain).map(([name, value]) => [
      name,
      facts[name]?.type === "text" ? tag(String(value)) : value,
    ]),
  ),
});

/** A value as business keys compare it. The order of a list's items makes no difference. */
function foldValue(param: Param, value: ParamValue | undefined): Exclude<ParamValue, object> | object | null {
  if (value === undefined) return null;
  if (param.type === "list")
    return (value as ParamValue[]).map((item) => canonical(foldValue(param.items, item))).sort();
  if (param.type !== "object") return param.type === "text" ? foldText(value as string) : value;
  const names = Object.keys(param.fields).sort();
  return names.map((name) => foldValue(param.fields[name]!, (value as Params)[name]));
}

const sortedNames = perOperation(({ order }) => order.toSorted());

/** For a payment, whose business key says to whom it goes and holds one text: the name of that text. */
const referenceParamOf = perOperation(({ businessKey = [], params, exposure }) => {
  const texts = businessKey.filter((name) => params[name]!.type === "text");
  return exposure && texts.length === 1 && businessKey.length > 1 ? texts[0] : undefined;
});

/** The numbers of the bills that a payment lists, or else those that its reference cites. */
export function numbersOfAction(
  tag: Tagger,
  operation: Operation,
  plain: Params,
): SealedNumber[] | undefined {
  const listed = plain[paramOfType(operation, "bills") ?? ""] as string[] | undefined;
  if (listed) {
    const scope = payeeScope(plain[paramOfType(operation, "payee")!] as string);
    return listed.map((number) => sealBillNumber(tag, scope, number));
  }
  const reference = referenceParamOf(operation);
  if (reference === undefined || !(reference in plain)) return undefined;
  const scope = operation
    .businessKey!.filter((name) => name !== reference)
    .map((name) =>
      operation.params[name]!.type === "payee"
        ? payeeScope(plain[name] as string)
        : `${name}=${isStructure(operation.params[name]!) ? canonical(foldValue(operation.params[name]!, plain[name])) : plain[name]}`,
    );
  return sealNumbers(tag, scope.sort().join(), plain[reference] as string);
}

/** The tags of its business key: the one that it holds, and then others by which it finds a duplicate. */
export function keysOf(tag: Tagger, operation: Operation, plain: Params, rules: number): string[] {
  const { businessKey, params, exposure } = operation;
  if (!businessKey) return [];
  // The key holds parameter names but not the operation, so an invoice paid another way is still a repeat.
  const keyOf = (names: string[]) =>
    JSON.stringify(names.map((name) => [name, foldValue(params[name]!, plain[name])]));
  if (rules < 2) return [tag(keyOf(businessKey))];
  const sorted = businessKey.toSorted();
  const bills = paramOfType(operation, "bills") ?? "";
  if (bills in plain) return [tag(keyOf([...sorted, bills]))];
  const keys = [keyOf(sorted), keyOf(businessKey)];
  const reference = plain[referenceParamOf(operation) ?? ""] as string | undefined;
  if (reference !== undefined) {
    // 1-12 and 11-2 fold alike, and are taken for the same only if their amounts are too.
    const priced = keyOf([...sorted, exposure!.amount]);
    keys.splice(hasDigitGroups(reference) ? 0 : 1, 0, priced);
  }
  return [...new Set(keys)].map(tag);
}

export function sealAction(
  tag: Tagger,
  {
    definition,
    version,
    recordPlace,
  }: { definition: Operation; version: number; recordPlace?: string | undefined },
  plain: Params,
  digest: string,
  rules: number,
): SealedAction {
  const params: SealedAction["params"] = {};
  for (const name of sortedNames(definition)) {
    const value = plain[name];
    if (value !== undefined) params[name] = sealValue(tag, definition.params[name]!, value);
  }
  const [key, ...otherKeys] = keysOf(tag, definition, plain, rules);
  const { record } = definition;
  return {
    digest,
    folded: rules >= 2 ? foldedTags(tag, definition.params, plain) : undefined,
    key,
    numbers: rules >= 2 ? numbersOfAction(tag, definition, plain) : undefined,
    operation: definition.name,
    otherKeys: otherKeys.length > 0 ? otherKeys : undefined,
    params,
    // By its spelling, since a source may find one record under `ch_1` and `CH_01`.
    record: record && tag(`record\n${recordPlace}\n${spellingOf(String(plain[record.key]))}`),
    version,
  };
}
