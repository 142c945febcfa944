import "server-only";

export { HASTY_SECONDS, voteStatistics, type Figures } from "./approval-statistics";
export { readOverview, type Overview } from "./overview";
export { searchIntents, type IntentSummary } from "./search-intents";
