import { refusedFor, type Refused } from "../../../kernel/plans/language/diagnostics";
import { position, START } from "../../../kernel/plans/language/form";
import { MAX_SOURCE_BYTES } from "../../../kernel/plans/language/limits";

/** NUL, the Unicode bidirectional controls, and a surrogate without its partner. */
export const HIDDEN_CHARACTER = /[\0\p{Bidi_Control}\p{Surrogate}]/u;
const FENCE = /^ {0,3}(?:```|~~~)/;
const EXPORT = /^[ \t]*export\s/;

export function isOversize(source: string): boolean {
  if (source.length * 3 <= MAX_SOURCE_BYTES) return false;
  return source.length > MAX_SOURCE_BYTES || new TextEncoder().encode(source).length > MAX_SOURCE_BYTES;
}

/** The program in what a model wrote. A fence and the prose around it are blanked, so positions hold. */
export function programIn(source: string): string | Refused {
  if (isOversize(source)) return refusedFor("size", START);
  const text = source.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
  const hidden = text.search(HIDDEN_CHARACTER);
  if (hidden >= 0) {
    const before = text.slice(0, hidden).split("\n");
    return refusedFor("hiddenCharacter", position(before.length, before.at(-1)!.length + 1));
  }
  return text.includes("```") || text.includes("~~~") ? unfence(text) : text;
}

function unfence(text: string): string | Refused {
  const lines = text.split("\n");
  const programs = new Set<number>();
  let opened: number | undefined;
  for (const [index, line] of lines.entries()) {
    if (FENCE.test(line)) opened = opened === undefined ? index : undefined;
    else if (!EXPORT.test(line)) continue;
    // The program is outside, so the fence is part of one of its comments.
    else if (opened === undefined) return text;
    else programs.add(opened);
  }
  const [start, another] = programs;
  if (start === undefined) return text;
  if (another !== undefined) return refusedFor("severalPlans", position(another + 1, 1));
  const end = lines.findIndex((line, index) => index > start && FENCE.test(line));
  return "\n".repeat(start + 1) + lines.slice(start + 1, end < 0 ? undefined : end).join("\n");
}
