import "server-only";

export { labelIntent, listUnlabelled, type Unlabelled } from "./audit";
export { readDrift, type ModelVersion } from "./read-drift";
export { readMeasurements, type Measurements } from "./read-measurements";
export { readPanels, type Panels } from "./read-panels";
export { sendTests } from "./send-tests";
export type { VerdictView } from "./verdicts";
