import type { Gateway } from "../../../engine/gateway";
import { refuse, type Refusal } from "../../../kernel/refusal";
import { findDocument } from "./read-document";

/** Where a rule asks for documents, a digest that the agent made up must not count as one. */
export async function checkDocuments(
  gateway: Gateway,
  agent: string,
  documents: string[] = [],
): Promise<Refusal | undefined> {
  if (documents.length === 0) return undefined;
  if (!(await gateway.read(({ policy }) => gateway.policy.inForce(policy).reads("case")))) return undefined;
  for (const digest of documents) {
    if (!(await findDocument(gateway, agent, digest)))
      return refuse(
        "invalid",
        "document_unknown",
        `The agent has uploaded no document ${digest}`,
        "case.documents",
      );
  }
  return undefined;
}
