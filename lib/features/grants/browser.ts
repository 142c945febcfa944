export type { ExposureScope } from "./bounds";
export { MIN_USES } from "./suggestion";
export { limitText, windowLine, windowText } from "./limit-wording";
