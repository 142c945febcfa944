import type { Action } from "../../kernel/catalogue/action";
import type { BankAccount, PayeeDetails } from "../../kernel/catalogue/bank-account";
import type { Operation } from "../../kernel/catalogue/operation";
import type { ParamValue } from "../../kernel/catalogue/param";
import type { OpenIntent } from "../../kernel/intents/open-intent";
import type { Facts } from "../../kernel/intents/proposal";
import type { Settlement } from "../../kernel/intents/status";
import type { Money } from "../../kernel/money/money";
import type { LookUp } from "../../kernel/records/look-up";
import type { Upstream } from "./upstream-session";

/** All that a connector needs to perform an action, so that no read can fail between the spend and the call. */
export interface Order {
  /** The intent's id, which is the idempotency key. */
  id: string;
  agent: string;
  /** The batch that it is a line of. */
  batch?: string | undefined;
  action: Action;
  operation: Operation;
  exposure: Money | undefined;
  /** The realm's own accounts that the action or its record names, by id. */
  accounts: Map<string, { name: string; account: BankAccount }>;
  /** The details that were decided on, whatever the register says by now. */
  payee: (PayeeDetails & { id: string }) | undefined;
  record: Facts["record"];
  /** Whom an action on a bank record pays. */
  beneficiary?: PayeeDetails | undefined;
  deferred?: OpenIntent["deferred"];
  handle?: Handle | undefined;
  time: number;
  /** The W3C trace context of this call, while traces are on. */
  traceparent?: string | undefined;
}

/** What a look-up needs of the first answer, by placeholder. */
export type Handle = Record<string, string | number>;

/** `failed` means that the action certainly did not happen and never will. In any doubt, `unknown`. */
export interface ConnectorAnswer {
  status: "executed" | "failed" | "unknown";
  code?: string;
  result?: unknown;
  settlement?: Settlement;
  handle?: Handle | undefined;
  /** For `unknown`: which of the operation's matches failed. */
  mismatch?: string;
  /** For an `unknown` from a look-up: it answered with a record. */
  isFound?: boolean;
  /** And the record is in none of the states that the operation lists, `pending` among them. */
  isSurprise?: boolean;
}

/** Accepted, with the outcome to come from a look-up. */
export interface PendingAnswer extends Pick<ConnectorAnswer, "result" | "handle"> {
  status: "pending";
}

/** `busy` says nothing of the order: the look-up itself was throttled. */
export type LookUpAnswer = ConnectorAnswer | PendingAnswer | { status: "busy"; afterMs: number };

export type PayeeCheck = Pick<NonNullable<Facts["payee"]>, "nameCheck" | "screening">;

/**
 * `retry` means that this attempt was certainly not performed, so the intent goes back to wait. `later` is for a
 * connector that deduplicates: it could not take the order for now, and is to be asked again.
 */
export type CallAnswer =
  LookUpAnswer | { status: "later" } | { status: "retry"; code: string; afterMs: number };

/** The code of whatever now forbids handing an order over, for a connector that has steps to take before it does. */
export type BlockOn = (intent: string) => Promise<string | undefined>;

/**
 * A system that performs operations. A call that throws has an unknown outcome. A connector keeps no queue and
 * never retries, since no stop could reach an order there.
 */
export interface Connector {
  /** Whether an order that is sent again is certain not to be performed again. */
  deduplicates: boolean;
  /** How many calls one process may have in flight. The default is 32. */
  callsAtOnce?: number;
  /** The lines of a batch are spent in one commit and given to `execute` together. They count as one call. */
  takesBatches?: true;
  /** Why it could take no order from this process now, and what to do about that. Meanwhile no token is spent. */
  fault?(): Promise<string | undefined>;
  execute(order: Order): Promise<CallAnswer>;
  /** What became of an order, without sending it. "Not found" is `unknown`. */
  lookUp?(order: Order): Promise<LookUpAnswer>;
  /** Makes an order fail for good with this code, unless it already has an outcome, which it then gives. */
  withdraw?(order: Order, code: string): Promise<CallAnswer>;
  /** What the system says of the record with this key, or undefined if it has none. It throws if it cannot say. */
  findRecord?(lookUp: LookUp, key: ParamValue): Promise<{ answer: unknown } | undefined>;
  checkPayee?(details: PayeeDetails): Promise<PayeeCheck>;
  /** An MCP server, for the calls that pass through to it. */
  upstream?: Upstream;
  close?(): Promise<void>;
}
