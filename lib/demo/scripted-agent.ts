import { newSalt } from "../adapters/keys/salt";
import type { Gateway } from "../engine/gateway";
import { authenticateAgent } from "../features/intents/agent-request";
import { propose } from "../features/intents/propose";
import { submitPlan } from "../features/plans/submit-plan";
import type { Action } from "../kernel/catalogue/action";
import { signJws } from "../kernel/crypto/jws";
import type { Signer } from "../kernel/crypto/primitives";
import { INTENT_TYPE, type Envelope } from "../kernel/intents/envelope";
import { PLAN_TYPE } from "../kernel/plans/request";
import { isRefusal } from "../kernel/refusal";

interface AgentIdentity {
  agent: string;
  grant: string;
  signer: Signer;
  model?: Envelope["model"];
}

export type ScriptedAgent = ReturnType<typeof scriptedAgent>;

/** Signs requests as `iss`, dated by the realm's own clock. */
export const signingInProcess =
  (gateway: Gateway, iss: string, signer: Signer) =>
  (typ: string, claims: object = {}) => {
    const iat = Math.floor(gateway.now() / 1000);
    const aud = gateway.peek().identity!.origin;
    return signJws(gateway.crypto, signer, typ, { iss, aud, iat, exp: iat + 120, ...claims });
  };

/** An agent inside the process. It signs real envelopes, and only skips HTTP. */
export function scriptedAgent(gateway: Gateway, identity: AgentIdentity) {
  const { agent, grant, signer, model } = identity;

  const sign = signingInProcess(gateway, agent, signer);
  const envelope = (action: Action, claims: object = {}) =>
    sign(INTENT_TYPE, { jti: newSalt(), grant, action, model, ...claims });

  async function send(compact: string) {
    const request = authenticateAgent([gateway], compact, INTENT_TYPE);
    return isRefusal(request) ? request : propose(request);
  }

  async function plan(source: string, claims: object = {}) {
    const compact = sign(PLAN_TYPE, { jti: newSalt(), grant, source, model, ...claims });
    const request = authenticateAgent([gateway], compact, PLAN_TYPE);
    return isRefusal(request) ? request : submitPlan(request);
  }

  return {
    ...identity,
    plan,
    sign,
    envelope,
    send,
    propose: (action: Action, claims?: object) => send(envelope(action, claims)),
  };
}

export function payment(from: string, payee: string, amount: string, reference: string): Action {
  return { operation: "payments.send", params: { from, payee, amount, reference } };
}
