import { isUtf8 } from "node:buffer";
import type { Gateway } from "../../../engine/gateway";
import { MAX_TEXT_LENGTH } from "../../../kernel/plans/language/limits";
import { isRefusal, refuse, type Refusal } from "../../../kernel/refusal";
import { readDocument } from "../../intents/documents/read-document";
import type { Provider } from "./provider";

/** A UTF-16 code unit takes at most three bytes, and so does a byte order mark. */
const MAX_BYTES = 3 * (MAX_TEXT_LENGTH + 1);

const tooLong = refuse(
  "too_large",
  "document_too_long",
  "A plan reads a document of at most 20,000 characters",
);
const notText = refuse("invalid", "document_not_text", "The document is not UTF-8 text");

/** The whole text of a document that the agent uploaded. Part of one could leave out what matters. */
export async function textOfDocument(
  gateway: Gateway,
  agent: string,
  digest: string,
): Promise<string | Refusal> {
  const bytes = await readDocument(gateway, agent, digest, MAX_BYTES);
  if (isRefusal(bytes)) return bytes.refused === "too_large" ? tooLong : bytes;
  if (!isUtf8(bytes) || bytes.includes(0)) return notText;
  const text = new TextDecoder().decode(bytes).replace(/\r\n?/g, "\n");
  return text.length > MAX_TEXT_LENGTH ? tooLong : text;
}

export const documentText: Provider<{ id: string }> = ({ id }, { gateway, agent }) =>
  textOfDocument(gateway, agent, id);
