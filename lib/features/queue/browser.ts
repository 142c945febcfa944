export { ALARMS, HIGH_RISK, alarmsOf, type Alarm } from "./alarms";
export type { ApprovalRequestView } from "./approval-request-view";
export type { QueueRow } from "./queue-entries";
export type { Caution } from "./cautions";
