import type { z } from "zod";
import { readJson } from "../crypto/json";
import { isRefusal } from "../refusal";

function isExact(value: unknown): boolean {
  if (typeof value === "number") return Math.abs(value) <= Number.MAX_SAFE_INTEGER;
  return typeof value !== "object" || value === null || Object.values(value).every(isExact);
}

/** It is written afresh, so that an approver reads what will be sent, and not a name that is given twice. */
export const asJsonText = (text: z.ZodString) =>
  text.meta({ contentMediaType: "application/json" }).transform((given, context) => {
    const json = readJson(given);
    if (!isRefusal(json) && isExact(json.value)) return JSON.stringify(json.value);
    context.addIssue(
      isRefusal(json) ? json.message : "A number beyond 2^53 would be rounded. Give it as text",
    );
    return given;
  });
