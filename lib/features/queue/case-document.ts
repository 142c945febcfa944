import { readLogged } from "../../adapters/store/entries";
import type { PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { isRefusal, refuse, type Refusal } from "../../kernel/refusal";
import { documentParts, findDocument, type StoredDocument } from "../intents/documents/read-document";
import { businessCaseAt } from "./business-case";
import { requestIndexOf } from "./dossier";
import { findIntent } from "./find-intent";

/** A document, through an intent whose business case names it. No other upload can be reached. */
export async function openCaseDocument(
  gateway: Gateway,
  caller: PersonCaller,
  id: string,
  digest: string,
): Promise<(StoredDocument & { parts: AsyncGenerator<Uint8Array> }) | Refusal> {
  const row = await findIntent(gateway, caller, id);
  if (isRefusal(row)) return row;
  const { command, index } = await readLogged<"intent.propose">(gateway.store.db, gateway.id, row.entry);
  const { documents } = await businessCaseAt(gateway, await requestIndexOf(gateway, command, index));
  const named = documents.some((document) => document.digest === digest);
  const found = named ? await findDocument(gateway, row.agent, digest) : undefined;
  return found
    ? { ...found, parts: documentParts(gateway, found) }
    : refuse("absent", "not_found", "There is no such document");
}
