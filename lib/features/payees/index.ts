import "server-only";

export { draftAccount, draftPayee } from "./draft-profile";
export { listRegister } from "./find-payees";
export { checkKeeper } from "./keepers";
export { listAccounts, type AccountView } from "./list-accounts";
export { previewPayeeImport, type PayeePreview } from "./payee-import";
export { PROPOSALS_SHOWN, dismissProposal, listProposals, type PayeeProposal } from "./proposals";
export { readPayee } from "./read-payee";
export { reviewPayees } from "./review-payees";
