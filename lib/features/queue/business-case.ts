import { readEntry, type StoredEntry } from "../../adapters/store/entries";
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

/** What the request in an entry says: an envelope, a batch or a plan. */
export function caseIn({ leaf, attachments }: StoredEntry) {
  const { command } = JSON.parse(leaf) as Entry<"intent.propose" | "batch.submit" | "plan.submit">;
  const request = command.kind === "intent.propose" ? command.source : command.request;
  const content = "envelope" in request ? attachments?.[request.envelope] : undefined;
  const payload = content && Buffer.from(attachedText(content).split(".")[1]!, "base64url").toString();
  const claims = JSON.parse(payload || "{}") as { case?: unknown };
  const { summary, documents } = businessCaseSchema.parse(claims.case ?? {});
  return {
    agent: command.agent,
    summary,
    isErased: content === undefined,
    onBehalfOf: claimIn(claims),
    documents: [...new Set(documents)],
  };
}

export async function businessCaseAt(gateway: Gateway, index: number): Promise<BusinessCase> {
  const { agent, documents, ...words } = caseIn((await readEntry(gateway.store.db, gateway.id, index))!);
  const described = documents.map(async (digest) => {
    const found = await findDocument(gateway, agent, digest);
    return { digest, type: found?.type, bytes: found?.bytes };
  });
  return { ...words, documents: await Promise.all(described) };
}
