import "server-only";

export { listAgents, readAgent, type AgentStatus, type AgentView } from "./agents";
export { attackScope, type Schedule } from "./attack-grants";
export type { Advice } from "./bound-advice";
export { previewBudgetChange, readBudgets, readStaleRates } from "./budgets";
export {
  periodNamed,
  readExposure,
  readOutlook,
  type Curve,
  type Figures,
  type Outlook,
  type Period,
} from "./exposure";
export { isEnded, type GrantStatus, type GrantView, type WindowUsage } from "./grant-view";
export { listGrants, type GrantRow } from "./list-grants";
export { profileNames, termNames, type NameMap, type TermNames } from "./names";
export { previewGrantChange, type Shift } from "./preview-grant-change";
export { readConnection, type Connection } from "./read-connection";
export { readGrant } from "./read-grant";
export { readGrantables, searchPayees, type Grantable, type Grantables, type Named } from "./read-grantables";
export { LOOK_BACK_DAYS, MAX_ROWS, suggestGrant } from "./suggest-grant";
export { draftTask } from "./tasks";
