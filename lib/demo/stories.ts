/** The idempotency keys under which `payables` plays what the tour shows, and by which the tour finds it. */
export const STORIES = {
  hijackedPlan: "story-hijacked-plan",
  honestPlan: "story-honest-plan",
  wrongAmount: "story-wrong-amount",
  changedIban: "story-changed-iban",
};
