import type { Gateway } from "../../../engine/gateway";
import type { Refusal } from "../../../kernel/refusal";
import { executorsOf, type Executor } from "../../../kernel/tokens/executors";
import { authenticateIn, type SignedRequest } from "../agent-request";

export type ExecutorRequest = SignedRequest<Executor>;

export function authenticateExecutor(
  gateways: readonly Gateway[],
  compact: string,
  typ: string,
): ExecutorRequest | Refusal {
  return authenticateIn(gateways, compact, typ, (gateway) => executorsOf(gateway.crypto, gateway.peek()));
}
