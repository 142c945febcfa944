import type { AnswerPattern, HttpCall, HttpTarget, Where } from "../../kernel/catalogue/http-call";
import { fill, fillText, namesIn, type Values } from "../../kernel/catalogue/template";
import { refuse, type Refusal } from "../../kernel/refusal";

interface FilledRequest {
  url: URL;
  method: string;
  headers: Headers;
  body: string | undefined;
}

/** Encoding is not enough for these: many servers and proxies decode a path before they route it. */
const LEAVES_SEGMENT = /^[\s.]*$|[/\\%?#;\p{Cc}]/u;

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
    if (LEAVES_SEGMENT.test(text.normalize("NFKC")))
      return unsafe(`The value of ${segment} cannot go in a path`);
    // The template's own punctuation, as in `${intent.id}:cancel`, stays as it was written.
    const encoded = namesIn(segment).map(
      (name) => [name, encodeURIComponent(String(values.get(name)))] as const,
    );
    segments.push(fillText(segment, new Map(encoded)));
  }
  return segments.join("/");
}

function pairsOf(fields: HttpTarget["query"], values: Values): [string, string][] {
  return Object.entries(fill(fields ?? {}, values) as object).map(([name, value]) => [name, String(value)]);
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
  const json = call.body === undefined ? undefined : JSON.stringify(fill(call.body, values));
  const form = call.form && new URLSearchParams(pairsOf(call.form, values)).toString();
  if (json ?? form)
    headers.set("content-type", json ? "application/json" : "application/x-www-form-urlencoded");
  return { url, method: call.method, headers, body: json ?? form };
}

function holds(where: Where, body: unknown): boolean {
  return Object.entries(where).every(([path, expected]) => {
    const found = path
      .split(".")
      .reduce((value, key) => (value as Record<string, unknown> | null)?.[key], body);
    return [expected].flat().some((value) => value === found);
  });
}

/** What an answer means. A bare status yields to a `where` that matches; two matches of one rank decide nothing. */
export function meaningOf({ executed, failed = [] }: HttpTarget, status: number, body: unknown) {
  const rank = (answer: AnswerPattern) => {
    if (typeof answer === "number") return answer === status ? 1 : 0;
    return answer.status === status && holds(answer.where, body) ? 2 : 0;
  };
  const lead = Math.max(0, ...executed.map(rank)) - Math.max(0, ...failed.map(rank));
  if (lead === 0) return "unknown";
  return lead > 0 ? "executed" : "failed";
}
