import type { Action } from "../../kernel/catalogue/action";
import type { PayeeDetails } from "../../kernel/catalogue/bank-account";
import type { Operation } from "../../kernel/catalogue/operation";
import type { Facts } from "../../kernel/intents/proposal";
import type { Settlement } from "../../kernel/intents/status";
import type { Money } from "../../kernel/money/money";

/** An action whose token has been spent. */
export interface Order {
  /** The intent's id, which is the idempotency key. */
  id: string;
  action: Action;
  operation: Operation;
  exposure: Money | undefined;
  /** The details that were decided on, whatever the register says by now. */
  payee: (PayeeDetails & { id: string }) | undefined;
  record: Facts["record"];
  /** Whom an action on a bank record pays. */
  beneficiary?: PayeeDetails | undefined;
  time: number;
}

/** `failed` means that the action certainly did not happen and never will. In any doubt, `unknown`. */
export interface ConnectorAnswer {
  status: "executed" | "failed" | "unknown";
  code?: string;
  result?: unknown;
  settlement?: Settlement;
}

export type PayeeCheck = Pick<NonNullable<Facts["payee"]>, "nameCheck" | "screening">;

/** A system that performs operations. A call that throws has an unknown outcome. */
export interface Connector {
  /** Whether an order that is sent again is certain not to be performed again. */
  deduplicates: boolean;
  execute(order: Order): Promise<ConnectorAnswer>;
  /** What became of an order, for connectors that do not deduplicate. "Not found" is `unknown`. */
  lookUp?(order: Order): Promise<ConnectorAnswer>;
  checkPayee?(details: PayeeDetails): Promise<PayeeCheck>;
  close?(): Promise<void>;
}
