import { z } from "zod";
import { numericDateSchema, type Authenticated } from "../agents/request";
import { paramsSchema, type Action } from "../catalogue/action";
import { digestSchema, textSchema } from "../catalogue/names";
import { sealAction, type SealedAction } from "../catalogue/sealed-action";
import { attach, type Attachment } from "../crypto/attachment";
import { canonical } from "../crypto/canonical";
import { compiled } from "../crypto/compiled";
import type { Primitives } from "../crypto/primitives";
import type { Tagger } from "../crypto/tag";
import { currentOperation } from "../lookup";
import { isRefusal, parseWith, refuse, type Refusal } from "../refusal";
import type { Agent, RealmState } from "../state";
import { caseFactsOf } from "./case-facts";
import { intentIdSchema } from "./proposal";

export const INTENT_TYPE = "procura-intent+jwt";

export const jtiSchema = textSchema(256).min(1);
export const actionSchema = z.strictObject({ operation: z.string().max(100), params: z.unknown() });
export const businessCaseSchema = z.object({
  summary: textSchema(8000).optional(),
  documents: z.array(digestSchema).max(20, "A business case has at most 20 documents").optional(),
});
export const modelSchema = z.object({ family: textSchema(64).min(1), version: textSchema(64).min(1) });

export const envelopeSchema = z.object({
  jti: jtiSchema,
  iat: numericDateSchema,
  exp: numericDateSchema,
  grant: z.string().regex(/^[\w-]{1,128}$/, "Not the id of a grant"),
  action: actionSchema,
  case: businessCaseSchema.optional(),
  model: modelSchema.optional(),
  replaces: intentIdSchema.optional(),
});

export type Envelope = z.infer<typeof envelopeSchema>;

/** Any value but `false` counts, so that a misspelt `true` cannot lead to a second payment. */
export const isObserveOnly = (claims: unknown) =>
  ((claims as { observeOnly?: unknown }).observeOnly ?? false) !== false;

/** What it takes to turn plain text into what the log holds. */
export interface Sealer {
  crypto: Primitives;
  tag: Tagger;
}

/** An intent's id, which is also its idempotency key at the connector. */
export function intentIdOf(crypto: Primitives, state: RealmState, agent: string, jti: string): string {
  return crypto.digest(`${state.identity!.genesis}\n${agent}\n${jti}`).slice(0, 32);
}

export interface ReadAction {
  plain: Action;
  sealed: SealedAction;
  attachment: Attachment;
}

/** Validates an action against the catalogue, and seals it. */
export function readAction(
  { crypto, tag }: Sealer,
  state: RealmState,
  action: z.infer<typeof actionSchema>,
  salt: string,
): ReadAction | Refusal {
  const operation = currentOperation(state, action.operation);
  if (!operation)
    return refuse("invalid", "unknown_operation", "The realm has no such operation", "action.operation");
  const params = parseWith(compiled(paramsSchema(operation.definition)), action.params, "invalid_params");
  if (isRefusal(params)) return params;
  const plain = { operation: action.operation, params };
  const attachment = attach(crypto, salt, canonical(plain));
  return { plain, attachment, sealed: sealAction(tag, operation, params, attachment.digest, state.rules) };
}

/**
 * What the log holds of an authenticated envelope. The gateway calls this to make a command, and the
 * verifier calls it again to check that the command says what the agent signed.
 */
export function sealEnvelope(
  sealer: Sealer,
  state: RealmState,
  request: Authenticated<Agent>,
  compact: string,
  salt: string,
) {
  const envelope = parseWith(compiled(envelopeSchema), request.claims, "invalid_envelope");
  if (isRefusal(envelope)) return envelope;
  const action = readAction(sealer, state, envelope.action, salt);
  if (isRefusal(action)) return action;
  const { id: agent, kid } = request.signer;
  const { iat, exp, grant, model, replaces } = envelope;
  const attachment = attach(sealer.crypto, salt, compact);
  const proposal = {
    kind: "intent.propose" as const,
    id: intentIdOf(sealer.crypto, state, agent, envelope.jti),
    agent,
    grant,
    source: { kind: "envelope" as const, envelope: attachment.digest, kid, iat, exp },
    action: action.sealed,
    case: caseFactsOf(state.rules, envelope.case),
    model: model && `${model.family}@${model.version}`,
    observeOnly: (state.rules >= 2 && isObserveOnly(request.claims)) || undefined,
    replaces,
  };
  return { proposal, envelope, action: action.plain, attachments: [attachment, action.attachment] };
}
