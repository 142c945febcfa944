import type { HttpCall, HttpTarget } from "../../kernel/catalogue/http-call";
import { Decimal, type Values } from "../../kernel/catalogue/placeholders";
import { fill, fillText, namesIn } from "../../kernel/catalogue/template";
import { refuse, type Refusal } from "../../kernel/refusal";

export interface FilledRequest {
  url: URL;
  method: string;
  headers: Headers;
  body: string | undefined;
}

/** Encoding is not enough for these: many servers and proxies decode a path before they route it. */
const LEAVES_SEGMENT = /^[\s.]*$|[/\\%?#;\p{Cc}]/u;

export const isPathSegment = (text: string) =>
  text.isWellFormed() && !LEAVES_SEGMENT.test(text.normalize("NFKC"));

const unsafe = (message: string) => refuse("invalid", "unsafe_parameter", message);

function fillPath(path: string, values: Values): string | Refusal {
  const segments = [];
  for (const segment of path.split("/")) {
    if (namesIn(segment).length === 0) {
      segments.push(segment);
      continue;
    }
    const text = fillText(segment, values);
    if (text === undefined) return unsafe(`The path needs a value for ${segment}`);
    if (!isPathSegment(text)) return unsafe(`The value of ${segment} cannot go in a path`);
    // The template's own punctuation, as in `${intent.id}:cancel`, stays as it was written.
    const encoded = namesIn(segment).map(
      (name) => [name, encodeURIComponent(String(values.get(name)))] as const,
    );
    segments.push(fillText(segment, new Map(encoded)));
  }
  return segments.join("/");
}

const isTree = (value: unknown): value is object =>
  typeof value === "object" && value !== null && !(value instanceof Decimal);

/** What is nested is named as in `lines[0][amount]`. */
function flatten(tree: object, prefix?: string): [string, string][] {
  return Object.entries(tree).flatMap(([key, value]: [string, unknown]) => {
    const name = prefix === undefined ? key : `${prefix}[${key}]`;
    return isTree(value) ? flatten(value, name) : [[name, String(value ?? "")]];
  });
}

const pairsOf = (fields: HttpTarget["query"], values: Values) =>
  flatten((fill(fields ?? {}, values) ?? {}) as object);

/** `JSON.stringify` can write a number only from a double. */
function jsonOf(value: unknown): string | undefined {
  if (!isTree(value)) return value instanceof Decimal ? value.digits : JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(jsonOf).join()}]`;
  return `{${Object.entries(value)
    .map(([key, member]) => `${JSON.stringify(key)}:${jsonOf(member)}`)
    .join()}}`;
}

/** The request for one action. Its scheme, host, port and number of path segments never depend on `values`. */
export function fillRequest(
  base: string,
  call: HttpTarget & Pick<HttpCall, "method" | "body" | "form">,
  values: Values,
): FilledRequest | Refusal {
  const path = fillPath(call.path, values);
  if (typeof path !== "string") return path;
  const url = new URL(base);
  url.pathname = url.pathname.replace(/\/$/, "") + path;
  url.search = new URLSearchParams(pairsOf(call.query, values)).toString();

  const headers = new Headers({ accept: "application/json" });
  if (values.has("intent.id")) headers.set("idempotency-key", String(values.get("intent.id")));
  for (const [name, value] of pairsOf(call.headers, values)) {
    if (!/^[ -~]*$/.test(value)) return unsafe(`The header ${name} can hold only printable ASCII`);
    headers.set(name, value);
  }
  const json = call.body === undefined ? undefined : jsonOf(fill(call.body, values));
  const form = call.form && new URLSearchParams(pairsOf(call.form, values)).toString();
  if (json ?? form)
    headers.set("content-type", json ? "application/json" : "application/x-www-form-urlencoded");
  return { url, method: call.method, headers, body: json ?? form };
}
