import { blockOnSending } from "../../../engine/block-on-sending";
import { readJws } from "../../../kernel/crypto/jws";
import { isRefusal, parseWith, refuse, type Refusal } from "../../../kernel/refusal";
import { spendRequestSchema, SPENT_TOO_LATE } from "../../../kernel/tokens/executor-request";
import { TOKEN_TYPE } from "../../../kernel/tokens/token";
import type { ExecutorRequest } from "./executor-request";

/**
 * Spends a token for the executor that signed the request. An executor whose answer was lost sends the very
 * same request again and is told the same, so the one process that spent can still go on to perform.
 */
export async function spendFor({
  gateway,
  signer,
  claims,
  compact,
}: ExecutorRequest): Promise<{ intent: string; status: "executing" } | Refusal> {
  const asked = parseWith(spendRequestSchema, claims, "invalid_claims");
  if (isRefusal(asked)) return asked;
  const token = readJws(gateway.crypto, asked.token, TOKEN_TYPE);
  const intent = isRefusal(token) ? undefined : (token.claims as { jti?: unknown } | null)?.jti;
  if (typeof intent !== "string") return refuse("forbidden", "bad_token", "This is not a token", "token");

  const request = gateway.crypto.digest(compact);
  const spent = await gateway.submit({
    command: {
      kind: "token.spend",
      intent,
      executor: signer.id,
      signature: asked.token.split(".")[2]!,
      request,
    },
    objects: { [request]: compact },
  });
  if (!isRefusal(spent)) return { intent, status: "executing" };
  const status = await gateway.read((state, time) => {
    const open = state.intents.get(intent);
    if (open?.token?.spentBy !== request) return undefined;
    return blockOnSending(state, open, time) ? "blocked" : open.status;
  });
  if (status === undefined) return spent;
  if (status === "executing") return { intent, status };
  // A stop has come since, or people may be resolving the unknown outcome, so it is too late to begin.
  return refuse(
    "conflict",
    SPENT_TOO_LATE,
    "This request spent the token, but it is too late to act on it. Settle it as failed",
  );
}
