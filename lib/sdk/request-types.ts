// The `typ` of each thing that an agent signs. The SDK names them itself, so that it loads none of the realm.

export const ACCESS_TYPE = "procura-access+jwt";

/** Signed by a drafting key, and by no agent. */
export const DRAFT_TYPE = "procura-draft+jwt";

export const SIGNED_TYPES = {
  intent: "procura-intent+jwt",
  grant: "procura-grant+jwt",
  batch: "procura-batch+jwt",
  plan: "procura-plan+jwt",
  task: "procura-task+jwt",
  toolCall: "procura-tool+jwt",
};
