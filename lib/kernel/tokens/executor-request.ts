import { z } from "zod";

export const SPEND_TYPE = "procura-spend+jwt";
export const SETTLE_TYPE = "procura-settle+jwt";
export const KEYS_TYPE = "procura-keys+jwt";

/** Told only to the request that spent a token, once its outcome has been logged as unknown. */
export const SPENT_TOO_LATE = "spent_too_late";

export const spendRequestSchema = z.object({
  token: z.string().max(4096),
  jti: z.string().min(16).max(64).describe("Random. Sending the same request again repeats its answer"),
});

/** What the gateway posts to an outside executor. The token binds the other two by their digests. */
export const deliverySchema = z.object({
  token: z.string().max(4096),
  action: z.string().describe("A salt, a colon and the action as JSON"),
  payee: z.string().optional().describe("A salt, a colon and the payee's bank details as JSON"),
});

export type Delivery = z.infer<typeof deliverySchema>;
