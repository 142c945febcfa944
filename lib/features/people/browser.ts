export { keyCode } from "./key-code";
export { personFormSchema } from "./person-form";
export { recoverySigner } from "./recovery-key";
