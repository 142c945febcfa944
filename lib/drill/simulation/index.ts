export { explore } from "./explore";
export { simulate, STEPS_PER_REALM } from "./simulate";
export { tamper } from "./tamper";
