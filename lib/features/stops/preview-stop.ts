import { z } from "zod";
import type { PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import type { MoneyKind } from "../../kernel/bank/money-kind";
import { isRefusal } from "../../kernel/refusal";
import type { StandingOrder } from "../../kernel/standing-orders/standing-order";
import { describeOpen, openAmong } from "../queue/open-items";
import { openIntentsMatching } from "../reports/search-intents";
import { draftStop } from "./stop";

const NAMED = 200;

/** Items by id, or every intent that a filter of the list of intents finds. */
export type StopTarget =
  | { intents?: string[]; batches?: string[]; plans?: string[] }
  | { filter: Record<string, string | undefined> };

const filteredSchema = z.strictObject({ filter: z.looseObject({}) });

/** A stop to sign, with what it would stop and what it would leave. A filter is read now, so it cannot grow. */
export async function previewStop(gateway: Gateway, caller: PersonCaller, target: unknown) {
  const filter = filteredSchema.safeParse(target).data?.filter;
  const intents = filter && (await openIntentsMatching(gateway, caller, filter));
  if (isRefusal(intents)) return intents;
  const draft = await draftStop(gateway, caller, intents ? { intents } : target);
  if (isRefusal(draft)) return draft;
  const describe = (ids: string[], orders: StandingOrder[] = []) =>
    describeOpen(gateway, [...openAmong(gateway.peek(), ids), ...orders], NAMED);
  // A plan's bound already counts the step that it waits at.
  const steps = new Set(draft.plans.map((id) => gateway.peek().plans.get(id)?.intent));
  const orders = draft.standingOrders.flatMap((id) => gateway.peek().standingOrders.get(id) ?? []);
  const ordersOf = (kind: MoneyKind) => orders.filter(({ money }) => money === kind);
  return {
    items: draft.items,
    claim: draft.claim,
    stops: await describe(
      [...draft.intents.filter((id) => !steps.has(id)), ...draft.plans],
      ordersOf("play"),
    ),
    /** Standing orders that a stop marks, and that somebody must then cancel at their bank. */
    atBank: await describe([], ordersOf("real")),
    inFlight: await describe(draft.inFlight),
    barred: await describe(draft.barred),
    /** What the outcome will say, unless something moves before the signature. */
    expected: { intents: draft.intents.length, plans: draft.plans.length },
  };
}
