import "server-only";

export { MAX_OBSERVED, readObservation } from "./read-observation";
