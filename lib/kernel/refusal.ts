import type { z } from "zod";
import { plainIssue } from "./plain-issue";

/** A stable code for programs and a sentence for people. Only the code is ever logged or compared. */
export interface ExplainedReason {
  code: string;
  message: string;
}

export type RefusalKind =
  | "malformed"
  | "invalid"
  | "unauthenticated"
  | "forbidden"
  | "absent"
  | "conflict"
  | "too_large"
  | "throttled"
  | "unavailable";

/** A request that changed nothing. It is plain data, so it crosses workers and server actions intact. */
export interface Refusal extends ExplainedReason {
  refused: RefusalKind;
  /** Dotted path of the input at fault, for showing the message beside its field. */
  field?: string;
  /** For a throttled request, when it is known how long the wait is. */
  retryAfterSeconds?: number;
}

export function refuse(kind: RefusalKind, code: string, message: string, field?: string): Refusal {
  return field === undefined ? { refused: kind, code, message } : { refused: kind, code, message, field };
}

export function isRefusal(value: unknown): value is Refusal {
  return (
    typeof value === "object" && value !== null && "refused" in value && typeof value.refused === "string"
  );
}

/** For a caller that cannot go on without the value, such as a command or a script. */
export function orThrow<T>(result: T | Refusal): T {
  if (isRefusal(result)) throw new Error(result.message, { cause: result });
  return result;
}

/** Parses outside input, refusing with its first fault. */
export function parseWith<T>(schema: z.ZodType<T>, input: unknown, code = "invalid_input"): T | Refusal {
  const parsed = schema.safeParse(input);
  if (parsed.success) return parsed.data;
  // Options slow a parse down, so only one that has failed is given them.
  const { path, message } = (schema.safeParse(input, { error: plainIssue }).error ?? parsed.error).issues[0]!;
  const field = path.join(".");
  return field ? refuse("invalid", code, `${field}: ${message}`, field) : refuse("invalid", code, message);
}
