import "server-only";

export type { StoredEntry } from "../../adapters/store/entries";
export { checkRole, readAs } from "../../engine/caller";
export type { Gateway } from "../../engine/gateway";
export { isTopic, type Topic } from "../../engine/news";
export type { CharterDraft } from "./found-realm";
