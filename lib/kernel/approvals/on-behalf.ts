import { z } from "zod";
import { idSchema, labelSchema } from "../catalogue/names";
import { refuse, type Refusal } from "../refusal";

/** Kept apart from `envelopeSchema`, which must go on accepting all that version 1 of the rules logged. */
export const onBehalfClaimSchema = z.object({
  onBehalfOf: labelSchema
    .optional()
    .describe(
      "Who asked the agent for this: an id, an email address or a name. That person cannot approve it",
    ),
});

/** The people whom that claim fits, as the gateway found them. Since version 2. */
export const requestersSchema = z.array(idSchema).min(1).max(100).optional();

export function claimIn(claims: unknown): string | undefined {
  const claim = (claims as { onBehalfOf?: unknown }).onBehalfOf;
  return typeof claim === "string" ? claim : undefined;
}

export const asPersonId = (claim: string) => claim.trim().toLowerCase();

/** Names and addresses can be erased, so the verifier holds the gateway only to a claim that gives an id. */
export function checkRequesters(
  state: { rules: number; people: ReadonlyMap<string, unknown> },
  claims: unknown,
  requesters: string[] = [],
): Refusal | undefined {
  const id = asPersonId(claimIn(claims) ?? "");
  return state.rules >= 2 && state.people.has(id) && !requesters.includes(id)
    ? refuse("invalid", "not_as_signed", "The entry leaves out the person on whose behalf the agent signed")
    : undefined;
}
