import "server-only";

export type { AuthorityView } from "./authority-view";
export type { BusinessCase } from "./business-case";
export { openCaseDocument } from "./case-document";
export { comment } from "./comment";
export { readDossier, type Dossier } from "./dossier";
export { listFlags, reviewFlag } from "./flags";
export { countQueue, listQueue, type Queue } from "./list-queue";
export { openAmong, type OpenItem, type OpenItems } from "./open-items";
export type { Related } from "./related";
export type { HoldReason, Shown } from "./shown";
export type { Happening } from "./timeline";
export { readUnreachable } from "./unreachable";
export { vote } from "./vote";
