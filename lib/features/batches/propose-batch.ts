import { newSalt } from "../../adapters/keys/salt";
import type { Gateway, Submission } from "../../engine/gateway";
import { inTurns, takingTurns } from "../../engine/in-turns";
import {
  batchRequestSchema,
  lineIdOf,
  linesTooLarge,
  MAX_LINES_BYTES,
  sealBatch,
} from "../../kernel/batches/request";
import { KNOWN_BATCH } from "../../kernel/batches/submit-batch";
import { contentsOf } from "../../kernel/crypto/attachment";
import { isRefusal, parseWith, refuse, type Refusal } from "../../kernel/refusal";
import type { AgentRequest } from "../intents/agent-request";
import { coveredFacts } from "../intents/covered-facts";
import { checkDocuments } from "../intents/documents/check-documents";
import { readDocument } from "../intents/documents/read-document";
import { factsFor } from "../intents/facts";
import { requestersOf } from "../intents/requesters";
import { readBatch, type BatchView } from "./read-batch";

type SealedBatch = Exclude<ReturnType<typeof sealBatch>, Refusal>;

async function proposalsOf(
  gateway: Gateway,
  { command, lines }: SealedBatch,
): Promise<Submission[] | Refusal> {
  const { id: batch, agent, grant, model } = command;
  const unanswering = new Set<string>();
  const gathered = await inTurns(lines, ({ plain }) => factsFor(gateway, plain, unanswering));
  // Catches up with other replicas, one of which may have issued the grant a moment ago.
  await gateway.read(() => undefined);
  const proposals: Submission[] = [];
  const giveWay = takingTurns();
  for (const [position, { sealed: action, attachment }] of lines.entries()) {
    await giveWay();
    const found = gathered[position]!;
    if (isRefusal(found)) return { ...found, message: `Line ${position + 1}: ${found.message}` };
    const source = { kind: "batch" as const, batch, line: position + 1 };
    const id = lineIdOf(gateway.crypto, batch, source.line);
    const proposal = {
      kind: "intent.propose" as const,
      id,
      agent,
      grant,
      model,
      case: command.case,
      source,
      action,
    };
    const { facts, attachments } = coveredFacts(gateway.peek(), proposal, found, gateway.now());
    proposals.push({ command: { ...proposal, facts }, attachments: contentsOf(attachment, ...attachments) });
  }
  return proposals;
}

/**
 * Decides every line of a signed batch in one commit. One line that cannot be read refuses them all.
 * `suppliedBy` is the person whose session brought it.
 */
export async function proposeBatch(request: AgentRequest, suppliedBy?: string): Promise<BatchView | Refusal> {
  const { gateway, compact, signer } = request;
  const claims = parseWith(batchRequestSchema, request.claims, "invalid_envelope");
  if (isRefusal(claims)) return claims;
  const unknown = await checkDocuments(gateway, signer.id, claims.case?.documents);
  if (unknown) return unknown;
  const document = await readDocument(gateway, signer.id, claims.lines, MAX_LINES_BYTES);
  if (isRefusal(document))
    return document.refused === "too_large" ? linesTooLarge : { ...document, field: "lines" };
  const texts = { compact, text: document.toString(), salt: newSalt() };
  const sealed = sealBatch(await gateway.sealer(), gateway.peek(), request, texts);
  if (isRefusal(sealed)) return sealed;
  if ((sealed.command.suppliedBy ?? suppliedBy) !== suppliedBy)
    return refuse(
      "forbidden",
      "wrong_supplier",
      "Only the person whom a run names as its supplier can hand it in, in the console",
    );
  const requesters = await requestersOf(request);
  if (isRefusal(requesters)) return requesters;
  const sequel = await proposalsOf(gateway, sealed);
  if (isRefusal(sequel)) return sequel;

  const { command, object, attachments } = sealed;
  gateway.tracing?.follow(command.id);
  const committed = await gateway.submit({
    command: { ...command, suppliedBy, requesters },
    objects: { [command.lines]: object },
    attachments: contentsOf(...attachments),
    sequel,
  });
  if (isRefusal(committed) && committed.code !== KNOWN_BATCH) return committed;
  return readBatch(gateway, { realm: gateway.id, agent: signer.id }, command.id);
}
