import type { Authenticated } from "../agents/request";
import { digestSchema } from "../catalogue/names";
import { attach } from "../crypto/attachment";
import { canonical } from "../crypto/canonical";
import { readJson } from "../crypto/json";
import type { Primitives } from "../crypto/primitives";
import { caseFactsOf } from "../intents/case-facts";
import { actionSchema, envelopeSchema, readAction, type ReadAction, type Sealer } from "../intents/envelope";
import { isRefusal, parseWith, refuse, type Refusal } from "../refusal";
import type { Agent, RealmState } from "../state";

export const BATCH_TYPE = "procura-batch+jwt";
export const MAX_BATCH_LINES = 5000;
export const MAX_LINES_BYTES = 8 * 2 ** 20;

export const batchRequestSchema = envelopeSchema.omit({ action: true, replaces: true }).extend({
  /** The SHA-256 of the document that holds the lines. */
  lines: digestSchema,
});

export const linesTooLarge = refuse(
  "too_large",
  "too_large",
  "The lines of a batch are at most 8 MB",
  "lines",
);
const tooManyLines = refuse("too_large", "too_many_lines", "A batch has at most 5,000 lines");

export const batchIdOf = (crypto: Primitives, state: RealmState, agent: string, jti: string) =>
  crypto.digest(`batch\n${state.identity!.genesis}\n${agent}\n${jti}`).slice(0, 32);

/** The id of a line's intent. Lines are counted from 1. */
export const lineIdOf = (crypto: Primitives, batch: string, line: number) =>
  crypto.digest(`line\n${batch}\n${line}`).slice(0, 32);

function readLines(sealer: Sealer, state: RealmState, text: string, salt: string): ReadAction[] | Refusal {
  const json = readJson(text.replace(/^\uFEFF/, ""));
  if (isRefusal(json)) return { ...json, message: `The lines: ${json.message}` };
  if (!Array.isArray(json.value) || json.value.length === 0)
    return refuse("invalid", "invalid_lines", "The lines are a JSON array of one or more actions");
  if (json.value.length > MAX_BATCH_LINES) return tooManyLines;
  const lines: ReadAction[] = [];
  for (const input of json.value) {
    const line = lines.length + 1;
    const action = parseWith(actionSchema, input, "invalid_lines");
    // A salt for each line, so that one can be erased while its neighbours stay.
    const own = sealer.crypto.digest(`${salt}\n${line}`).slice(0, 24);
    const read = isRefusal(action) ? action : readAction(sealer, state, action, own);
    if (isRefusal(read))
      return { ...read, message: `Line ${line}: ${read.message}`, field: `lines.${line - 1}` };
    lines.push(read);
  }
  return lines;
}

/**
 * What the log holds of a signed batch and the text of its lines. The gateway calls this to make a command,
 * and the verifier calls it again to check that the command says what the agent signed.
 */
export function sealBatch(
  sealer: Sealer,
  state: RealmState,
  request: Authenticated<Agent>,
  { compact, text, salt }: { compact: string; text: string; salt: string },
) {
  const { crypto, tag } = sealer;
  const claims = parseWith(batchRequestSchema, request.claims, "invalid_envelope");
  if (isRefusal(claims)) return claims;
  if (crypto.digest(text) !== claims.lines)
    return refuse("invalid", "invalid_lines", "The lines are not the UTF-8 text whose digest was signed");
  const lines = readLines(sealer, state, text, salt);
  if (isRefusal(lines)) return lines;
  const object = canonical(lines.map(({ sealed }) => sealed));
  const [envelope, document] = [attach(crypto, salt, compact), attach(crypto, salt, text)];
  const { id: agent, kid } = request.signer;
  const { jti, iat, exp, grant, model } = claims;
  // The console has its supplier's name signed, so that nobody can leave it out of the entry.
  const { suppliedBy } = request.claims as { suppliedBy?: unknown };
  const command = {
    ...(state.rules >= 2 && typeof suppliedBy === "string" && { suppliedBy }),
    kind: "batch.submit" as const,
    id: batchIdOf(crypto, state, agent, jti),
    agent,
    grant,
    request: { envelope: envelope.digest, kid, iat, exp },
    document: document.digest,
    content: tag(claims.lines),
    lines: crypto.digest(object),
    case: caseFactsOf(state.rules, claims.case),
    model: model && `${model.family}@${model.version}`,
  };
  return { command, lines, object, attachments: [envelope, document] };
}
