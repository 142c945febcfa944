import { z } from "zod";
import { checkRole, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { RUN_ID_REUSED } from "../../formats/iso20022/transfers";
import { BATCH_TYPE } from "../../kernel/batches/request";
import { isRefusal, parseWith, type Refusal } from "../../kernel/refusal";
import type { PaymentRun } from "../../sdk/bank-wire";
import { authenticateAgent } from "../intents/agent-request";
import { storeDocument } from "../intents/documents/store-document";
import { readPaymentRun } from "./payment-run";
import { proposeBatch } from "./propose-batch";
import { earlierBatchOf } from "./run-warnings";

const IMPORTERS = ["admin", "approver"] as const;

const previewSchema = z.object({ file: z.instanceof(Uint8Array), undated: z.boolean() });
const signedSchema = z.object({ request: z.string(), lines: z.string() });

export type RunPreview = PaymentRun & { earlier: Awaited<ReturnType<typeof earlierBatchOf>> };

export async function previewPaymentRun(
  gateway: Gateway,
  caller: PersonCaller,
  input: unknown,
): Promise<RunPreview | Refusal> {
  const request = (await checkRole(gateway, caller, IMPORTERS)) ?? parseWith(previewSchema, input);
  if (isRefusal(request)) return request;
  const run = await readPaymentRun(gateway, request.file, request);
  return { ...run, earlier: await earlierBatchOf(gateway, run.key) };
}

/** Takes a batch that a person signed in their browser with an agent's key. The agent's grant governs it, and others approve it. */
export async function proposePaymentRun(
  gateway: Gateway,
  caller: PersonCaller,
  input: unknown,
): Promise<{ id: string } | Refusal> {
  const signed = (await checkRole(gateway, caller, IMPORTERS)) ?? parseWith(signedSchema, input);
  if (isRefusal(signed)) return signed;
  const request = authenticateAgent([gateway], signed.request, BATCH_TYPE);
  if (isRefusal(request)) return { ...request, field: "agent" };
  const stored = await storeDocument(gateway, { realm: gateway.id, agent: request.signer.id }, [
    Buffer.from(signed.lines),
  ]);
  const batch = isRefusal(stored) ? stored : await proposeBatch(request, caller.person);
  if (!isRefusal(batch)) return { id: batch.id };
  return batch.code === "idempotency_conflict" ? { ...batch, message: RUN_ID_REUSED } : batch;
}
