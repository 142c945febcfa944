import "server-only";

export { readRecord } from "./read-record";
export type { RecordView } from "./record-view";
