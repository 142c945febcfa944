/**
 * The endings of an intent after which `attempt` carries on: those where this one action certainly did not happen.
 * A cancelled step is a stop, a revocation or a withdrawal, and always ends the plan.
 */
export const TURNED_DOWN = ["denied", "rejected", "changes_requested", "expired", "failed"];
