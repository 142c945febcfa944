import { z } from "zod";
import type { Primitives } from "./primitives";

export const tagSchema = z.string().regex(/^[0-9a-f]{32}$/, "Expected a tag");

/** The tags of folded texts, by name. */
export const foldedSchema = z.record(z.string().max(32), tagSchema);

/** Turns text into a value that shows only whether two texts are equal. */
export type Tagger = (text: string) => string;

/** Half of a keyed SHA-256 is kept, which also rules out length extension. */
export function tagger(crypto: Primitives, tagKey: string): Tagger {
  return (text) => crypto.digest(`${tagKey}\n${text}`).slice(0, 32);
}
