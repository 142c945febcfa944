import { hash } from "node:crypto";
import { z } from "zod";
import { canonical } from "../kernel/crypto/canonical";
import { ProcuraError } from "./error";
import type { ToolCall } from "./tool";
import { isTransient } from "./transport";

/** No parameter of an operation starts with an underscore, so these cannot clash with one. */
export const reasonArgument = z
  .string()
  .max(8000)
  .optional()
  .describe("Why this should happen. A person may read it before approving");

export const onBehalfArgument = z
  .string()
  .max(140)
  .optional()
  .describe("The email address of the person who asked you for this, if you know it. They cannot approve it");

export const attemptArgument = z
  .int()
  .min(1)
  .optional()
  .describe(
    "Leave this out. The same call returns its first result; give 2, 3 and so on only to act again on purpose",
  );

const digestOf = (value: object) => hash("sha256", canonical(value), "base64url");

export type Keyed = <Answer>(
  content: object,
  call: ToolCall,
  submit: (idempotencyKey: string) => Promise<Answer>,
) => Promise<Answer>;

/**
 * Gives each tool call its idempotency key: from its content and its id, or from its content alone where calls
 * have no lasting id. The content counts because some providers number their calls afresh in each conversation.
 */
export function toolKeys(): Keyed {
  // After an error a model calls again under a new id, though the first call may have arrived.
  const unanswered = new Map<string, string>();
  return async (content, { id }, submit) => {
    const same = digestOf(content);
    const key = unanswered.get(same) ?? `tool-${digestOf({ same, id })}`;
    try {
      const answer = await submit(key);
      unanswered.delete(same);
      return answer;
    } catch (error) {
      if (!(error instanceof ProcuraError) || isTransient(error)) unanswered.set(same, key);
      throw error;
    }
  };
}
