export type { ExposureScope } from "./bounds";
export { MIN_USES } from "./suggestion";
