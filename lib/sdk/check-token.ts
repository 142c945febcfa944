import { hash } from "node:crypto";
import { compactVerify } from "jose";
import type { Action } from "../kernel/catalogue/action";
import type { PayeeDetails } from "../kernel/catalogue/bank-account";
import { attachedText } from "../kernel/crypto/attachment";
import type { PublicKey } from "../kernel/crypto/public-key";
import { deliverySchema } from "../kernel/tokens/executor-request";
import { TOKEN_TYPE, type TokenClaims } from "../kernel/tokens/token";
import { ProcuraError } from "./error";

/** What a token authorizes. */
export interface Order {
  /** The intent's id. Record it with the payment, so that it can be looked up. */
  id: string;
  action: Action;
  /** The registered details that were decided on. Pay these, whatever your own records say. */
  payee: PayeeDetails | undefined;
}

interface Expected {
  /** The realm's origin. */
  realm: string;
  executor: string;
  keyOf(kid: string): Promise<PublicKey | undefined>;
}

const badToken = (message: string, cause?: unknown) => new ProcuraError("bad_token", message, { cause });

/** Checks who signed a delivery, whom it is for and what it says. Only a spend shows that it is still good. */
export async function checkToken(delivery: unknown, { realm, executor, keyOf }: Expected) {
  const { token, action, payee } = deliverySchema.safeParse(delivery).data ?? {};
  if (token === undefined || action === undefined) throw badToken("A delivery has a token and an action");
  const { payload } = await compactVerify(
    token,
    async ({ typ, kid = "" }) => {
      const key = typ === TOKEN_TYPE ? await keyOf(kid) : undefined;
      if (!key) throw badToken("This is not a token under one of the realm's keys");
      return key;
    },
    { algorithms: ["EdDSA"] },
  ).catch((error: unknown) => {
    throw error instanceof ProcuraError ? error : badToken("The token's signature does not hold", error);
  });
  const claims = JSON.parse(Buffer.from(payload).toString()) as TokenClaims;
  if (claims.iss !== realm || claims.aud !== executor) throw badToken("The token is for another executor");
  if (hash("sha256", action) !== claims.action) throw badToken("The token is for another action");
  if ((payee && hash("sha256", payee)) !== claims.payee) throw badToken("The token is for another payee");
  const order: Order = {
    id: claims.jti,
    action: JSON.parse(attachedText(action)) as Action,
    payee: payee === undefined ? undefined : (JSON.parse(attachedText(payee)) as PayeeDetails),
  };
  return { token, order };
}
