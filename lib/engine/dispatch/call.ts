import type { CallAnswer, Connector, Order } from "../../adapters/connectors/connector";
import type { OpenIntent } from "../../kernel/intents/open-intent";
import type { RealmState } from "../../kernel/state";
import { withoutBankDetails } from "../bank-details";
import type { Gateway } from "../gateway";
import { DamagedOrder } from "../order";
import { blocksIn } from "./blocks";

const UNKNOWN: CallAnswer = { status: "unknown" };

/** How long the process that spent a token has before others take the intent up. */
export const graceMsOf = ({ deduplicates }: Connector, { status, pendingSince }: OpenIntent) =>
  deduplicates || status === "unknown" || pendingSince !== undefined ? 2000 : 90_000;

/** A first call that began later than this might still be in flight when its grace ends. */
const LATEST_START_MS = 30_000;

/** The state that a spend was committed on counts as fresh for this long, which saves most calls a read. */
const FRESH_MS = 50;

/** Set when this process spent the tokens, and so knows that it has not sent their orders. */
export interface FirstCall {
  /** `performance.now()` when the spend was confirmed. */
  confirmedAt: number;
}

type Step = () => CallAnswer | Promise<CallAnswer>;

/** What may be done about a spent token, on this state. */
function stepFor(
  connector: Connector,
  intent: OpenIntent,
  order: Order | DamagedOrder,
  { block, isFirst, time }: { block: string | undefined; isFirst: boolean; time: number },
): Step {
  const sinceSpend = time - intent.reservation!.spentAt!;
  // Only to a connector that deduplicates may another replica have sent it meanwhile.
  const neverLeft = isFirst && (!connector.deduplicates || sinceSpend < graceMsOf(connector, intent));
  const failed = (code: string) => () => ({ status: "failed", code }) as const;
  if (order instanceof DamagedOrder) return neverLeft ? failed("order_damaged") : () => UNKNOWN;

  const lookUp = () => connector.lookUp?.(order) ?? UNKNOWN;
  if (block && connector.withdraw) return () => connector.withdraw!(order, block);
  if (block) return neverLeft ? failed(block) : lookUp;
  const execute = () => connector.execute(Object.assign(order, { time }));
  if (intent.pendingSince !== undefined) return lookUp;
  if (connector.deduplicates) return execute;
  if (!isFirst) return lookUp;
  return intent.status === "executing" && sinceSpend < LATEST_START_MS ? execute : failed("not_performed");
}

function traced(
  { tracing }: Gateway,
  { provenance }: OpenIntent,
  order: Order | DamagedOrder,
  step: Step,
): Step {
  if (!tracing || order instanceof DamagedOrder) return step;
  const { name: operation, connector } = order.operation;
  return () =>
    tracing.call({ intent: order.id, group: provenance.group, operation, connector }, (traceparent) => {
      order.traceparent = traceparent;
      return step();
    });
}

/**
 * Asks the connector about orders whose tokens are spent, straight after checking that no stop covers them.
 * It rejects only before it has called. Otherwise it gives an answer to come for each intent that is still open.
 */
export async function callConnector(
  gateway: Gateway,
  connector: Connector,
  orders: (Order | DamagedOrder)[],
  first?: FirstCall,
): Promise<Map<string, Promise<CallAnswer>>> {
  const ids = orders.map(({ id }) => id);

  async function take(step: Step, order: Order | DamagedOrder) {
    try {
      const answer = await step();
      return order instanceof DamagedOrder ? answer : withoutBankDetails(answer, order);
    } catch (error) {
      gateway.log.warn({ err: error, intent: order.id }, "A connector gave no answer");
      return UNKNOWN;
    }
  }

  function call(state: RealmState, time: number, blocks = blocksIn(state, ids, time)) {
    const answers = new Map<string, Promise<CallAnswer>>();
    for (const order of orders) {
      const intent = state.intents.get(order.id);
      if (intent?.reservation?.spentAt === undefined) continue;
      if (order instanceof DamagedOrder) gateway.log.error(order.message);
      const circumstances = { block: blocks.get(order.id), isFirst: first !== undefined, time };
      answers.set(
        order.id,
        take(traced(gateway, intent, order, stepFor(connector, intent, order, circumstances)), order),
      );
    }
    return answers;
  }

  if (first && performance.now() - first.confirmedAt < FRESH_MS) {
    const [state, time] = [gateway.peek(), gateway.now()];
    const blocks = blocksIn(state, ids, time);
    // A block that only `peek` shows may belong to a commit that will fail.
    if (blocks.size === 0) return call(state, time, blocks);
  }
  return gateway.read(call);
}
