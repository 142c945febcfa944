import { authenticateLogged } from "../agents/logged-request";
import type { Operation } from "../catalogue/operation";
import type { Context } from "../command";
import type { Primitives } from "../crypto/primitives";
import type { EnrolledKey } from "../crypto/public-key";
import { thumbprint } from "../crypto/thumbprint";
import { isRefusal, refuse, type Refusal } from "../refusal";
import type { RealmState } from "../state";
import { SPEND_TYPE, spendRequestSchema } from "./executor-request";
import { GATEWAY_EXECUTOR } from "./token";

export interface Executor extends EnrolledKey {
  id: string;
}

/** Who alone may spend a token for this operation. */
export function executorOf(state: RealmState, { connector }: Operation): string {
  return state.connectors.get(connector)?.type === "executor" ? connector : GATEWAY_EXECUTOR;
}

/** The outside executors, by id. */
export function executorsOf(crypto: Primitives, state: RealmState): Map<string, Executor> {
  const outside = [...state.connectors.values()].filter((connector) => connector.type === "executor");
  return new Map(outside.map(({ id, key }) => [id, { id, key, kid: thumbprint(crypto, key) }]));
}

/** An outside executor's spend carries its signed request, so the operator cannot log one in its name. */
export function checkSpendRequest(
  state: RealmState,
  { executor, request = "" }: { executor: string; request?: string | undefined },
  token: string,
  { crypto, objects, time }: Context,
): Refusal | undefined {
  const signed = authenticateLogged(state, executorsOf(crypto, state), objects?.[request] ?? "", SPEND_TYPE, {
    crypto,
    time,
  });
  if (isRefusal(signed)) return signed;
  if (signed.signer.id === executor && spendRequestSchema.safeParse(signed.claims).data?.token === token)
    return undefined;
  return refuse("forbidden", "bad_token", "The executor's request names another token");
}
