export { describeKey, describeSeconds } from "./explain";
