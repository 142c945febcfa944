import "server-only";

export { previewStop, type StopTarget } from "./preview-stop";
export { stop } from "./stop";
