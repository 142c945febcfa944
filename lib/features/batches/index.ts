import "server-only";

export { readBatchDossier, type BatchDossier, type BatchLine } from "./batch-dossier";
export { previewPaymentRun, proposePaymentRun, type RunPreview } from "./run-in-console";
export { voteOnBatch } from "./vote-on-batch";
