/** One rule's place in a policy's text, from its first annotation to its semicolon. */
export interface RuleSource {
  text: string;
  start: number;
  /** Where `permit` or `forbid` stands in `text`. */
  effectAt: number;
  /** How deeply its brackets nest. */
  nesting: number;
  /** Where in `text` a number stands that JSON would round. */
  unsafeNumberAt: number | undefined;
}

// Cedar's lexer, as far as is needed to tell code from strings and comments.
const TOKEN = /\/\/[^\n\r]*|"[^"\\]*(?:\\[^][^"\\]*)*"?|\w+|\S/g;

/** Cuts a policy at its semicolons. Cedar parses each piece, and reports no positions of its own for them. */
export function splitRules(text: string): RuleSource[] {
  const rules: RuleSource[] = [];
  let open: RuleSource | undefined;
  let depth = 0;
  let previous = "";
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    if (token.startsWith("//")) continue;
    if (!open) {
      open = { text: "", start: index, effectAt: -1, nesting: 0, unsafeNumberAt: undefined };
      rules.push(open);
      depth = 0;
    }
    if ("([{".includes(token)) open.nesting = Math.max(open.nesting, ++depth);
    else if (")]}".includes(token)) depth--;
    else if (token === "permit" || token === "forbid") {
      if (open.effectAt < 0 && previous !== "@") open.effectAt = index - open.start;
    } else if (/^\d+$/.test(token) && !Number.isSafeInteger(Number(token))) {
      open.unsafeNumberAt ??= index - open.start;
    } else if (token === ";") {
      open.text = text.slice(open.start, index + 1);
      open = undefined;
    }
    previous = token;
  }
  if (open) open.text = text.slice(open.start).trimEnd();
  return rules;
}

/** A deny hides whether a permit matched, so every rule is loaded as a permit and classified afterwards. */
export function asPermit({ text, effectAt }: RuleSource): string {
  return `${text.slice(0, effectAt)}permit${text.slice(effectAt + "forbid".length)}`;
}

/** Cedar counts positions in UTF-8 bytes. */
export function offsetOfByte(text: string, byte: number): number {
  return new TextDecoder().decode(new TextEncoder().encode(text).subarray(0, byte)).length;
}

export function positionIn(text: string, offset: number): { line: number; column: number } {
  const lines = text.slice(0, offset).split(/\r\n?|\n/);
  return { line: lines.length, column: lines.at(-1)!.length + 1 };
}
