import type { Gateway } from "../engine/gateway";
import { repeat, type Service } from "../engine/repeat";
import { remainingOf } from "../features/grants/remaining";
import { chainOf } from "../kernel/lookup";
import { payInvoice } from "./invoices";
import { seededRandom, type Random } from "./random";
import { SUPPLIERS } from "./sample-bank";
import type { ScriptedAgent } from "./scripted-agent";

const EVERY_MS = 20_000;
const MAX_WAITING = 25;
const ONE_LARGE_IN = 8;

/** The script leaves this much of what `payables` may pay unattended to a visitor's own payments. */
const EUROS_LEFT_FOR_VISITORS = 50_000;

const SMALL = SUPPLIERS.filter(({ usualEuros }) => usualEuros < 1000);
/** Always beyond the unattended limit, so these use none of it. */
const LARGE = SUPPLIERS.filter(({ usualEuros }) => usualEuros > 14_000 && usualEuros < 20_000);

/** Pays a small invoice, or now and then proposes a large one, unless the queue is long enough already. */
export async function nextInvoice(gateway: Gateway, payables: ScriptedAgent, random: Random): Promise<void> {
  const { waiting, left } = await gateway.read((state, time) => ({
    waiting: state.waiting.get(payables.agent) ?? 0,
    left: remainingOf(
      state,
      chainOf(state, payables.grant),
      ["unattended"],
      { operation: "payments.send", currency: "EUR" },
      time,
    ).total,
  }));
  if (waiting >= MAX_WAITING) return;
  const hasRoom = left === undefined || parseFloat(left) > EUROS_LEFT_FOR_VISITORS;
  await payInvoice(payables, random, random.pick(hasRoom && random.below(ONE_LARGE_IN) > 0 ? SMALL : LARGE));
}

export function keepInvoicing(gateway: Gateway, payables: ScriptedAgent): Service {
  const random = seededRandom(gateway.now());
  return repeat(gateway.log, EVERY_MS, () => nextInvoice(gateway, payables, random));
}
