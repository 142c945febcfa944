import "server-only";

export { backTest, type BackTestRequest } from "./back-test";
export {
  listPolicyVersions,
  readPolicy,
  readPolicyVersion,
  type PolicyContent,
  type Vocabulary,
} from "./read-policy";
