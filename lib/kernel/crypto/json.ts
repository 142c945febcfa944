import { refuse, type Refusal } from "../refusal";

const MAX_JSON_DEPTH = 32;

const utf8 = new TextDecoder("utf-8", { fatal: true });

function nestsDeeper(value: unknown, allowed: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  if (allowed === 0) return true;
  if (Array.isArray(value)) return value.some((member) => nestsDeeper(member, allowed - 1));
  for (const name in value)
    if (nestsDeeper((value as Record<string, unknown>)[name], allowed - 1)) return true;
  return false;
}

/** Common slips for which the parser gives no position. */
const SLIPS: [RegExp, string][] = [
  [/^\s*$/, ", but it is empty"],
  [/^\s*```/, ", with no Markdown fence around it"],
  [/^\s*(\/[/*]|#)/, ", with no comment before it"],
  [/(":|\{)\s*[“”]/, ", with straight quotes and not curly ones"],
];

/** Only the place is taken from the parser's message, which can quote the text, and that may hold a private key. */
function causeOf(error: unknown, text: string): string {
  if (!(error instanceof SyntaxError)) return "";
  const slip = SLIPS.find(([pattern]) => pattern.test(text));
  if (slip) return slip[1];
  const position = / JSON at position (\d+)/.exec(error.message)?.[1];
  if (position === undefined || !text.includes("\n")) return "";
  const line = text.slice(0, Number(position)).split("\n").length;
  return `, with no comments or trailing commas. It goes wrong at line ${line}`;
}

/** Reads outside JSON. The value is boxed so that it can never be mistaken for a refusal. */
export function readJson(
  input: string | Uint8Array,
  maxDepth = MAX_JSON_DEPTH,
): { value: unknown } | Refusal {
  let value: unknown;
  let text = "";
  try {
    text = typeof input === "string" ? input : utf8.decode(input);
    value = JSON.parse(text);
  } catch (error) {
    return refuse("malformed", "malformed_json", `Expected JSON in UTF-8${causeOf(error, text)}`);
  }
  if (nestsDeeper(value, maxDepth)) {
    return refuse("malformed", "json_too_deep", `JSON nests at most ${maxDepth} levels`);
  }
  return { value };
}
