import { memberAt } from "../../formats/member-at";
import { textUpTo } from "../../formats/text-up-to";
import {
  MEANINGS,
  statusOf,
  whereOf,
  type AnswerPattern,
  type HttpTarget,
  type Meaning,
  type Where,
} from "../../kernel/catalogue/http-call";
import { Decimal, type Values } from "../../kernel/catalogue/placeholders";
import { fill } from "../../kernel/catalogue/template";
import { readJson } from "../../kernel/crypto/json";
import { isRefusal } from "../../kernel/refusal";
import { MAX_RESULT_BYTES, RESULT_TOO_LARGE } from "./outside";

const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

/** JSON if it is JSON, else text. A number that a double would round, such as a 64-bit id, becomes a string. */
export function parseAnswer(text: string): unknown {
  if (isRefusal(readJson(text))) return text || undefined;
  const isLong = (token: string) => token[0] !== '"' && token.replace(/\D/g, "").length > 15;
  const keep = (token: string) => (isLong(token) && String(Number(token)) !== token ? `"${token}"` : token);
  return JSON.parse(text.replace(STRING_OR_NUMBER, keep));
}

export async function bodyOf(response: { body: AsyncIterable<Uint8Array> | null }): Promise<unknown> {
  const text = await textUpTo(response.body, MAX_RESULT_BYTES);
  return text === undefined ? RESULT_TOO_LARGE : parseAnswer(text);
}

/** The first member of a `where` that the answer does not meet. */
function unmetIn(where: Where, body: unknown, values: Values): string | undefined {
  return Object.keys(where).find((path) => {
    const found = memberAt(body, path);
    const isFound = (value: unknown) => (value instanceof Decimal ? value.toJSON() : value) === found;
    return found === undefined || ![where[path]!].flat().some((value) => isFound(fill(value, values)));
  });
}

/** It quotes the definition and never the answer, since it is logged in the clear. */
function describeUnmet(where: Where, body: unknown, values: Values): string {
  const path = unmetIn(where, body, values)!;
  const wanted = [where[path]].flat().map((value) => JSON.stringify(value));
  const found = memberAt(body, path);
  const fault = found === undefined ? "is missing" : `is another ${found === null ? "value" : typeof found}`;
  return `${path} = ${wanted.join(" or ")}, which ${fault}`;
}

export type Reading = { meaning: Meaning } | { meaning: "unknown"; mismatch: string };

/** What an answer means. A bare status yields to a `where` that matches; two matches of one rank decide nothing. */
export function meaningOf(target: HttpTarget, status: number, body: unknown, values: Values): Reading {
  const listed = MEANINGS.flatMap((meaning) =>
    (target[meaning] ?? [])
      .filter((answer) => statusOf(answer) === status)
      .map((answer) => ({ meaning, answer })),
  );
  const rankOf = (answer: AnswerPattern) => Number(typeof answer !== "number");
  const matches = listed.filter(({ answer }) => unmetIn(whereOf(answer), body, values) === undefined);
  const best = Math.max(...matches.map(({ answer }) => rankOf(answer)));
  const [meaning, ...rivals] = new Set(
    matches.flatMap((match) => (rankOf(match.answer) === best ? match.meaning : [])),
  );
  if (meaning && rivals.length === 0) return { meaning };

  const unknown = (why: string) => ({ meaning: "unknown", mismatch: `HTTP ${status} ${why}` }) as const;
  if (meaning) return unknown(`matches both ${meaning} and ${rivals[0]}`);
  if (listed.length === 0) return unknown("is in no list of answers");
  if (body === RESULT_TOO_LARGE) return unknown("is over 256 KB, so no `where` could be tested");
  const needs = listed.map(
    (one) => `${one.meaning} needs ${describeUnmet(whereOf(one.answer), body, values)}`,
  );
  return unknown(`did not match: ${needs.join("; ")}`);
}

/** The one item of a list that is the action, or else why there is none. */
export function findIn(
  { in: path, where }: NonNullable<HttpTarget["find"]>,
  body: unknown,
  values: Values,
): { item: unknown } | { mismatch: string } {
  if (body === RESULT_TOO_LARGE) return { mismatch: "The list is over 256 KB" };
  const list = path === undefined ? body : memberAt(body, path);
  if (!Array.isArray(list)) return { mismatch: `The answer has no list${path ? ` at ${path}` : ""}` };
  const items: unknown[] = list.filter((item) => unmetIn(where, item, values) === undefined);
  if (items.length === 1) return { item: items[0] };
  const howMany = items.length === 0 ? "No item" : "More than one item";
  return { mismatch: `${howMany} of the list has this action's ${Object.keys(where).join(" and ")}` };
}
