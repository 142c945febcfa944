import { readEntry } from "../../adapters/store/entries";
import type { Gateway } from "../../engine/gateway";
import type { Entry } from "../../kernel/all-commands";
import { claimIn } from "../../kernel/approvals/on-behalf";
import { attachedText } from "../../kernel/crypto/attachment";
import { businessCaseSchema } from "../../kernel/intents/envelope";
import { findDocument, type StoredDocument } from "../intents/documents/read-document";

/** An agent's own words, and the files that it named. A file with no type was never uploaded, or is erased. */
export interface BusinessCase {
  summary: string | undefined;
  isErased: boolean;
  onBehalfOf: string | undefined;
  documents: (Pick<StoredDocument, "digest"> & Partial<Pick<StoredDocument, "type" | "bytes">>)[];
}

/** From the request that the entry at `index` carries: an envelope, a batch or a plan. */
export async function businessCaseAt(gateway: Gateway, index: number): Promise<BusinessCase> {
  const { leaf, attachments } = (await readEntry(gateway.store.db, gateway.id, index))!;
  const { command } = JSON.parse(leaf) as Entry<"intent.propose" | "batch.submit" | "plan.submit">;
  const request = command.kind === "intent.propose" ? command.source : command.request;
  const content = "envelope" in request ? attachments?.[request.envelope] : undefined;
  const payload = content && Buffer.from(attachedText(content).split(".")[1]!, "base64url").toString();
  const claims = JSON.parse(payload || "{}") as { case?: unknown };
  const { summary, documents = [] } = businessCaseSchema.parse(claims.case ?? {});
  const described = [...new Set(documents)].map(async (digest) => {
    const found = await findDocument(gateway, command.agent, digest);
    return { digest, type: found?.type, bytes: found?.bytes };
  });
  return {
    summary,
    isErased: content === undefined,
    onBehalfOf: claimIn(claims),
    documents: await Promise.all(described),
  };
}
