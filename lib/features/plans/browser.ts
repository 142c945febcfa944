export { mailOperation } from "./operations";
