export type { Action } from "../kernel/catalogue/action";
export type { PublicKey } from "../kernel/crypto/public-key";
export type { Limit, Permission, Terms } from "../kernel/grants/terms";
export {
  Agent,
  isFinal,
  type Narrowing,
  type PlanOptions,
  type ProposeOptions,
  type WaitOptions,
} from "./agent";
export type { BankRecordView, PaymentRun } from "./bank-wire";
export type { Batch } from "./batch-wire";
export { readAgentFile, type AgentFile } from "./files";
export { ProcuraError } from "./error";
export { generateKey, publicKeyOf, type PrivateKey, type RemoteKey } from "./keys";
export { observe, type ObserveOptions } from "./observe";
export type { Task, TaskRequest } from "./task-wire";
export type { AgentTool, ToolCall, ToolResult } from "./tool";
export type { Bill, PassedAnswer, PassedTools, Today } from "./tool-wire";
export { agentTools, type ToolOptions } from "./tools";
export type { TransportOptions } from "./transport";
export type { Authority, Decision, Intent, Page, Payee, Plan, PlanVerdict, Receipt } from "./wire";
