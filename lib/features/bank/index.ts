import "server-only";

export { authorityBehind, type Authority } from "./authority-behind";
export { listClaims } from "./claims";
export { handleExceptions } from "./handle-exceptions";
export type { ImportProgress, Imported } from "./import-file";
export { bankFolderOf } from "./iso20022-connector";
export { listFiles, readOverview, type Overview } from "./overview";
export { listLines, readLine, type LineView } from "./read-lines";
export { dismissRefusedFile } from "./refused-files";
export { listResolved, listUnknown, type OutcomeRow } from "./unknown-outcomes";
export { uploadBankFile } from "./upload-file";
