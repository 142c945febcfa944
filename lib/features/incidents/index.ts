import "server-only";

export { readIncident, type Incident } from "./read-incident";
export { noteRecalls } from "./recalls";
