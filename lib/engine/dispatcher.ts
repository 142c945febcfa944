import { setTimeout } from "node:timers/promises";
import type { ConnectorAnswer } from "../adapters/connectors/connector";
import { isEntry } from "../kernel/all-commands";
import type { OpenIntent } from "../kernel/intents/open-intent";
import { operationOf } from "../kernel/lookup";
import { isRefusal } from "../kernel/refusal";
import { GATEWAY_EXECUTOR } from "../kernel/tokens/token";
import { withoutBankDetails } from "./bank-details";
import type { Gateway, Logged } from "./gateway";
import { orderOf } from "./order";
import { repeat, type Service } from "./repeat";
import { settle } from "./settle";

const UNKNOWN: ConnectorAnswer = { status: "unknown" };
const SETTLE_ATTEMPTS = 5;
/** How long another process is given to settle what it spent. */
const GRACE_MS = { deduplicating: 2000, other: 90_000 };
const MAX_RETRY_MS = 300_000;

/** Sends each action whose spend this process committed, and finds out what became of any left open. */
export function startDispatcher(gateway: Gateway): Service {
  const { log } = gateway;
  const inFlight = new Map<string, Promise<void>>();
  let retryAt = new Map<string, number>();

  const connectorOf = ({ proposal: { action } }: OpenIntent) =>
    gateway.connector(operationOf(gateway.peek(), action).connector);

  async function ask(intent: OpenIntent, first: boolean, content?: string): Promise<ConnectorAnswer> {
    try {
      const connector = connectorOf(intent);
      const order = await orderOf(gateway, intent, content);
      if (first || connector.deduplicates) return withoutBankDetails(await connector.execute(order), order);
      return withoutBankDetails((await connector.lookUp?.(order)) ?? UNKNOWN, order);
    } catch (error) {
      log.warn({ err: error, intent: intent.proposal.id }, "A connector gave no answer");
      return UNKNOWN;
    }
  }

  async function perform(intent: OpenIntent, first: boolean, content?: string) {
    const answer = await ask(intent, first, content);
    if (answer.status === "unknown" && intent.status === "unknown") return;
    // An answer that is never logged is asked for again later, but not every connector can give it twice.
    for (let attempt = 1; attempt <= SETTLE_ATTEMPTS; attempt++) {
      const settled = await settle(gateway, intent.proposal.id, answer);
      if (!isRefusal(settled) || settled.refused !== "unavailable") return;
      await setTimeout(attempt * 200);
    }
  }

  function start(intent: OpenIntent, first: boolean, content?: string) {
    const { id } = intent.proposal;
    const work = perform(intent, first, content).catch((error: unknown) =>
      log.error({ err: error, intent: id }, "Settling failed"),
    );
    inFlight.set(
      id,
      work.finally(() => inFlight.delete(id)),
    );
  }

  function sendSpent(logged: Logged[], own: boolean) {
    if (!own) return;
    for (const [position, { entry }] of logged.entries()) {
      if (!isEntry(entry, "token.spend") || entry.command.executor !== GATEWAY_EXECUTOR) continue;
      const intent = gateway.peek().intents.get(entry.command.intent);
      // An intent that did not wait was decided by the entry before, which saves reading its action back.
      if (intent) start(intent, true, logged[position - 1]?.attachments?.[intent.proposal.action.digest]);
    }
  }

  const recover = () =>
    gateway.read((state, time) => {
      const next = new Map<string, number>();
      for (const [id, intent] of state.intents) {
        const spentAt = intent.reservation?.spentAt;
        if (spentAt === undefined || intent.token!.executor !== GATEWAY_EXECUTOR) continue;
        const grace =
          connectorOf(intent).deduplicates || intent.status === "unknown"
            ? GRACE_MS.deduplicating
            : GRACE_MS.other;
        const due = retryAt.get(id) ?? spentAt + grace;
        const ready = time >= due && !inFlight.has(id);
        // The first try is not remembered, since its grace shortens once the outcome is logged as unknown.
        if (ready || retryAt.has(id))
          next.set(id, ready ? time + Math.min(MAX_RETRY_MS, time - spentAt) : due);
        if (ready) start(intent, false);
      }
      retryAt = next;
    });

  const unsubscribe = gateway.onCommit(sendSpent);
  const recovery = repeat(log, 1000, recover);
  return {
    async stop() {
      await recovery.stop();
      do await Promise.all([gateway.idle(), ...inFlight.values()]);
      while (inFlight.size > 0);
      unsubscribe();
    },
  };
}
