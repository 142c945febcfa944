import "server-only";

export { namesFor, type NameOf } from "./change-names";
export { draftChange, type Draft } from "./drafts";
export { editsFor, type EditOf } from "./edit-of";
export { effectsOfChange, type Effects } from "./effects";
export { listMadeChanges, readEndOfChange } from "./past-changes";
export { listPendingChanges, readPendingChange, type PendingView } from "./pending-changes";
export { signChange, type Signed } from "./sign-change";
export { withdrawChange } from "./withdraw-change";
