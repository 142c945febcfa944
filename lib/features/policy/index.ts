import "server-only";

export { backTest, type BackTestRequest } from "./back-test";
export { holdStatistics, type HoldCount, type HoldStatistics } from "./hold-statistics";
export { knownFacts, type KnownFacts, type TrialNames } from "./known-facts";
export {
  listPolicyVersions,
  publishedSince,
  readPolicy,
  readPolicyVersion,
  type PolicyContent,
} from "./read-policy";
export { readRules } from "./read-rules";
export { zoneNamed } from "./realm-calendar";
export { vocabularyOf, type Vocabulary } from "./vocabulary";
