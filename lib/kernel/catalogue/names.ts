import { z } from "zod";

/** The id of a person, agent, group, account, payee, panel or connector. It is logged in the clear. */
export const idSchema = z
  .string()
  .regex(/^[a-z0-9][a-z0-9_-]{0,63}$/, "Use up to 64 lower-case letters, digits, hyphens or underscores");

export const operationNameSchema = z
  .string()
  .regex(
    /^[a-z][a-zA-Z0-9_]{0,31}\.[a-z][a-zA-Z0-9_]{0,31}$/,
    'Use two words joined by a dot, as in "fees.waive"',
  );

export const paramNameSchema = z
  .string()
  .regex(/^[a-z][a-zA-Z0-9_]{0,31}$/, "Start with a lower-case letter, then use letters and digits")
  .refine((name) => !(name in Object.prototype), "This name is reserved");

export const digestSchema = z.string().regex(/^[0-9a-f]{64}$/, "Expected a SHA-256 digest in lower-case hex");

export const countrySchema = z.string().regex(/^[A-Z]{2}$/, "Use a two-letter country code, as in DE");

/** Free text. NUL and unpaired surrogates are refused: databases, Cedar and RFC 8785 cannot carry them. */
export function textSchema(maxLength: number) {
  return z
    .string()
    .max(maxLength, `At most ${maxLength} characters`)
    .refine(
      (text) => text.isWellFormed() && !text.includes("\0"),
      "Text cannot hold NUL or an unpaired surrogate",
    );
}

export const labelSchema = textSchema(140).regex(/\S/, "Cannot be empty");

export const emailSchema = z.email("Expected one email address, as in name@example.com").max(254);

export const secretSchema = z
  .string()
  .regex(/^[A-Z][A-Z0-9_]{0,63}$/, "Give the secret's name, such as TEAM_CHAT, and never the secret itself");
