import type { Gateway } from "../../engine/gateway";
import {
  authenticate,
  requestClaimsSchema,
  signedAsDryRun,
  type Authenticated,
} from "../../kernel/agents/request";
import { readJws, type Jws } from "../../kernel/crypto/jws";
import type { EnrolledKey } from "../../kernel/crypto/public-key";
import { INTENT_TYPE, isObserveOnly } from "../../kernel/intents/envelope";
import { isRefusal, refuse, type Refusal } from "../../kernel/refusal";
import type { Agent } from "../../kernel/state";

const signedAsReport = refuse(
  "invalid",
  "invalid_claims",
  "Only an intent can be signed as observeOnly. Report each action on its own",
  "observeOnly",
);

/** Something signed, with the realm that it was signed for. */
export interface SignedRequest<H extends EnrolledKey> extends Authenticated<H> {
  gateway: Gateway;
  compact: string;
}

export type AgentRequest = SignedRequest<Agent>;

/** Finds the realm by the request's audience, and checks its signature and time there. Only an intent can be a dry run. */
export function authenticateIn<H extends EnrolledKey>(
  gateways: readonly Gateway[],
  compact: string,
  typ: string,
  signersOf: (gateway: Gateway) => ReadonlyMap<string, H>,
): SignedRequest<H> | Refusal {
  const [any] = gateways;
  if (!any) return refuse("unavailable", "not_founded", "No realm is served here yet");
  let gateway: Gateway | undefined;
  const authenticateAt = (time?: number) =>
    authenticate(any.crypto, compact, typ, (origin) => {
      gateway = gateways.find((served) => served.peek().identity?.origin === origin);
      return gateway && { signers: signersOf(gateway), time: time ?? gateway.now() };
    });
  let request = authenticateAt();
  if (gateway?.realmClock.isInQuestion()) {
    const { realmClock } = gateway;
    const iat = 1000 * requestClaimsSchema.parse((readJws(any.crypto, compact, typ) as Jws).claims).iat;
    const byOwnClock = authenticateAt(iat);
    if (!isRefusal(byOwnClock) && !("suspended" in byOwnClock.signer && byOwnClock.signer.suspended))
      realmClock.hear("caller", iat);
    request = realmClock.fault() ?? authenticateAt();
  }
  if (isRefusal(request)) return request;
  if (request.isDryRun && typ !== INTENT_TYPE) return signedAsDryRun;
  if (typ !== INTENT_TYPE && isObserveOnly(request.claims)) return signedAsReport;
  return Object.assign(request, { gateway: gateway!, compact });
}

export const authenticateAgent = (gateways: readonly Gateway[], compact: string, typ: string) =>
  authenticateIn(gateways, compact, typ, (gateway) => gateway.peek().agents);
