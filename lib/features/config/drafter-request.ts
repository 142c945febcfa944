import { z } from "zod";
import type { Gateway } from "../../engine/gateway";
import { digestSchema } from "../../kernel/catalogue/names";
import { isRefusal, parseWith, type Refusal } from "../../kernel/refusal";
import type { Author } from "../../kernel/state";
import { DRAFT_TYPE } from "../../sdk/request-types";
import { authenticateIn } from "../intents/agent-request";

const claimsSchema = z.object({ body: digestSchema });

export interface DrafterRequest {
  gateway: Gateway;
  author: Author;
  /** The SHA-256 of the body that was signed for, so that a token in a build log drafts nothing else. */
  body: string;
}

/** A drafting key's `iss` is its thumbprint, so its holder needs nothing but the key. */
export function authenticateDrafter(gateways: readonly Gateway[], token: string): DrafterRequest | Refusal {
  const signersOf = (gateway: Gateway) =>
    new Map([...gateway.peek().drafters.values()].map((drafter) => [drafter.kid, drafter]));
  const signed = authenticateIn(gateways, token, DRAFT_TYPE, signersOf);
  if (isRefusal(signed)) return signed;
  const claims = parseWith(claimsSchema, signed.claims, "invalid_claims");
  return isRefusal(claims)
    ? claims
    : { gateway: signed.gateway, author: { of: "key", id: signed.signer.id }, ...claims };
}
