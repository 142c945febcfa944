import "server-only";

export { previewParts } from "./preview-parts";
