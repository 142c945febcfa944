import "server-only";

export { readAuthorityTrail, type AuthorityTrail } from "./authority-trail";
export { ENTRY_TYPES, browseLog, readLogEntry } from "./browse-log";
export { draftRetention, readRetention } from "./erasure/retention";
export { checkExport, exportAs } from "./export";
export { findIntentId } from "./find-ids";
export { witnessesNeeding } from "./key-followers";
export { personOfEntry } from "./landmarks-projection";
export { payeeName } from "./names";
export { readTrust, readWitnessing } from "./read-witnessing";
export { READERS, issueReaderToken } from "./readers";
export { entryReceipt } from "./receipts";
export { draftRotation, readSigningKeys } from "./signing-keys";
