import { z } from "zod";
import type { Primitives } from "../crypto/primitives";
import { perOperation, schemaOverParams, valueSchema } from "./action";
import { digestSchema, operationNameSchema } from "./names";
import type { Operation } from "./operation";
import type { Params } from "./param";

export const tagSchema = z.string().regex(/^[0-9a-f]{32}$/, "Expected a tag");

/** An action as the log holds it: text is replaced by tags, and the plain action is an attachment. */
export const sealedActionSchema = z.strictObject({
  /** The digest of the attachment that holds the plain action. Votes and tokens are bound to it. */
  digest: digestSchema,
  /** The tag of the business key, for operations that have one. */
  key: tagSchema.optional(),
  operation: operationNameSchema,
  params: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()])),
  version: z.int().min(1),
});

export type SealedAction = z.infer<typeof sealedActionSchema>;

/** Turns text into a value that shows only whether two texts are equal. */
export type Tagger = (text: string) => string;

/** Half of a keyed SHA-256 is kept, which also rules out length extension. */
export function tagger(crypto: Primitives, tagKey: string): Tagger {
  return (text) => crypto.digest(`${tagKey}\n${text}`).slice(0, 32);
}

export const sealedParamsSchema = perOperation((operation) =>
  schemaOverParams(operation, (param) => (param.type === "text" ? tagSchema : valueSchema(param))),
);

/** Text without its case, spaces, punctuation and invisible characters. */
export function foldText(text: string): string {
  return text
    .normalize("NFKD")
    .toUpperCase()
    .replace(/[^\p{L}\p{N}]|\p{Default_Ignorable_Code_Point}/gu, "");
}

const sortedNames = perOperation(({ order }) => order.toSorted());

export function sealAction(
  tag: Tagger,
  { definition, version }: { definition: Operation; version: number },
  plain: Params,
  digest: string,
): SealedAction {
  const isText = (name: string) => definition.params[name]!.type === "text" && name in plain;
  const params: Params = {};
  for (const name of sortedNames(definition))
    if (name in plain) params[name] = isText(name) ? tag(plain[name] as string) : plain[name]!;
  // The key holds parameter names but not the operation, so an invoice paid another way is still a repeat.
  const keyParts = definition.businessKey?.map((name) => [
    name,
    isText(name) ? foldText(plain[name] as string) : plain[name],
  ]);
  return {
    operation: definition.name,
    version,
    params,
    key: keyParts && tag(JSON.stringify(keyParts)),
    digest,
  };
}
