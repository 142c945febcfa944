import { formatMoney, parseMoney, type Money } from "../../money/money";
import { isRefusal } from "../../refusal";
import { isDay } from "./days";
import { MAX_TEXT_LENGTH } from "./limits";
import type { Type } from "./types";

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

/** Records are maps, so no field can reach a prototype. Days and handles are strings that the checker told apart. */
export type Value = null | boolean | number | string | Money | Value[] | Map<string, Value>;

/** Ends a run. Its code is ours, or the literal that the plan gave to `fail`. */
export class Failure {
  constructor(
    readonly code: string,
    readonly byPlan = false,
  ) {}
}

export function stop(code: string): never {
  throw new Failure(code);
}

export const isMoney = (value: Value): value is Money =>
  typeof value === "object" && value !== null && "minor" in value;

/** `spend` is told the size of each part as it is written, and can stop a value that repeats itself. */
export function toJson(value: Value, spend: (length: number) => void = () => {}): Json {
  spend(typeof value === "string" ? value.length + 2 : 4);
  if (isMoney(value)) return formatMoney(value);
  if (Array.isArray(value)) return value.map((item) => toJson(item, spend));
  if (!(value instanceof Map)) return value;
  return Object.fromEntries(
    [...value].map(([key, field]) => (spend(key.length), [key, toJson(field, spend)])),
  );
}

/** Reads an input or a provider's answer. Undefined unless it is what the checker assumed. */
export function fromJson(json: unknown, type: Type): Value | undefined {
  switch (type.kind) {
    case "nullable":
      return json === null || json === undefined ? null : fromJson(json, type.of);
    case "never":
      return undefined;
    case "null":
      return null;
    case "Boolean":
      return typeof json === "boolean" ? json : undefined;
    case "Int":
      return Number.isSafeInteger(json) ? (json as number) : undefined;
    case "Day":
      return isDay(json) ? json : undefined;
    case "Text":
      return typeof json === "string" && json.length <= MAX_TEXT_LENGTH && json.isWellFormed()
        ? json
        : undefined;
    case "handle":
      return typeof json === "string" && /^[\w.:/-]{1,64}$/.test(json) ? json : undefined;
    case "Money": {
      if (typeof json !== "string") return undefined;
      const amount = parseMoney(json.replace(/^-/, ""));
      if (isRefusal(amount)) return undefined;
      return json.startsWith("-") ? { ...amount, minor: -amount.minor } : amount;
    }
    case "list": {
      if (!Array.isArray(json) || json.length > type.max) return undefined;
      const items = json.map((item) => fromJson(item, type.of));
      return items.includes(undefined) ? undefined : (items as Value[]);
    }
    case "record": {
      if (typeof json !== "object" || json === null) return undefined;
      const fields = [...type.fields].map(
        ([key, field]) => [key, fromJson(Reflect.get(json, key), field)] as const,
      );
      return fields.some(([, field]) => field === undefined) ? undefined : (new Map(fields) as Value);
    }
  }
}
