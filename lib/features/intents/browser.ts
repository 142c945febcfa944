export { describeSeconds } from "./explain";
