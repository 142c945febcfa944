import "server-only";

export { HASTY_SECONDS, voteStatistics, type Figures } from "./approval-statistics";
export { readOverview, type Overview } from "./overview";
export { searchIntents, type IntentList } from "./search-intents";
export { exportView } from "./export-view";
export type { Figure, Grouping, MoneyFigures } from "./figures";
export type { Group } from "./groups";
export { heldNow, type HeldNow } from "./held-now";
export type { IntentSummary } from "./intent-rows";
export { PERIOD_DAYS, readMoney, type MoneyView } from "./periods";
export { searchAll, type Found, type SearchResults } from "./search-all";
