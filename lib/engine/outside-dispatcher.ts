import { secretsOf, timeoutMsOf } from "../adapters/connectors/outside";
import type { ExecutorConnector } from "../kernel/catalogue/outside-connector";
import type { OpenIntent } from "../kernel/intents/open-intent";
import { isRefusal } from "../kernel/refusal";
import type { Delivery } from "../kernel/tokens/executor-request";
import { GATEWAY_EXECUTOR } from "../kernel/tokens/token";
import { blockOnSending } from "./block-on-sending";
import { callSlots, DEFAULT_CALLS_AT_ONCE, type Job } from "./dispatch/slots";
import { signToken } from "./follow-ups";
import type { Gateway } from "./gateway";
import { actionContentOf } from "./order";
import { repeat, type Service } from "./repeat";
import { settle } from "./settle";

const ROUND_MS = 500;
const MAX_UNSPENT_PAUSE_MS = 5000;
const MAX_PAUSE_MS = 300_000;

const isOutside = ({ token }: OpenIntent) => token !== undefined && token.executor !== GATEWAY_EXECUTOR;

/** An intent's token, with the action and the payee's details that it is bound to. */
export async function deliveryOf(gateway: Gateway, intent: OpenIntent, content?: string): Promise<Delivery> {
  const { signingInput, signature } = signToken(gateway, gateway.peek(), intent);
  return {
    token: `${signingInput}.${signature}`,
    action: content ?? (await actionContentOf(gateway, intent))!,
    payee: intent.findings.payee && (await gateway.profile(intent.findings.payee)),
  };
}

/**
 * Carries tokens to outside executors. A delivery is only ever a prompt: the executor spends and settles by
 * its own signed calls, and what it answers here is ignored. So deliveries may be repeated freely, and one
 * for a spent token asks the executor to look the outcome up.
 */
export function startDispatch(gateway: Gateway): Service {
  const { log } = gateway;
  const stopping = new AbortController();
  const slots = callSlots(log, () => DEFAULT_CALLS_AT_ONCE, nextDelivery);
  /** By executor, the intents that are due a delivery, with their actions where those are at hand. */
  const due = new Map<string, Map<string, string | undefined>>();
  const settling = new Map<string, Promise<unknown>>();
  const tries = new WeakMap<OpenIntent, { count: number; nextAt: number }>();

  /** A delivery for a spent token only has it looked up, which no stop forbids. */
  const mayDeliver = (intent: OpenIntent) =>
    intent.status === "unknown" ||
    (intent.status === "authorized" && !blockOnSending(gateway.peek(), intent, gateway.now()));

  async function deliver(intent: OpenIntent, connector: ExecutorConnector, content?: string) {
    const secrets = secretsOf(connector);
    if (isRefusal(secrets)) throw new Error(secrets.message);
    const delivery = await deliveryOf(gateway, intent, content);
    if (!mayDeliver(intent)) return;
    const response = await fetch(connector.url, {
      method: "POST",
      headers: { ...secrets.headers, "content-type": "application/json" },
      body: JSON.stringify(delivery),
      redirect: "manual",
      signal: AbortSignal.any([stopping.signal, AbortSignal.timeout(timeoutMsOf(connector))]),
    });
    await response.body?.cancel();
    if (!response.ok) throw new Error(`The executor answered HTTP ${response.status}`);
  }

  function nextDelivery(executor: string): Job | undefined {
    const { intents, connectors } = gateway.peek();
    const connector = connectors.get(executor);
    if (gateway.sending.isStopping || connector?.type !== "executor") return undefined;
    for (const [id, content] of due.get(executor)!) {
      due.get(executor)!.delete(id);
      const intent = intents.get(id);
      if (!intent || !mayDeliver(intent)) continue;
      const count = tries.get(intent)?.count ?? 0;
      const longest = intent.status === "authorized" ? MAX_UNSPENT_PAUSE_MS : MAX_PAUSE_MS;
      tries.set(intent, {
        count: count + 1,
        nextAt: performance.now() + Math.min(longest, ROUND_MS * 2 ** count),
      });
      const warn = (error: unknown) =>
        log.warn({ err: error, intent: id }, "An executor could not be reached");
      return { subject: id, run: () => deliver(intent, connector, content).catch(warn) };
    }
    return undefined;
  }

  function attend(intent: OpenIntent, time: number, content?: string) {
    const { id } = intent.proposal;
    const connector = gateway.peek().connectors.get(intent.token!.executor);
    if (connector?.type !== "executor") return;
    if (intent.status === "executing") {
      // A delivery that is still open must not put off saying that its outcome is unknown.
      if (settling.has(id) || time < intent.reservation!.spentAt! + timeoutMsOf(connector)) return;
      tries.delete(intent);
      settling.set(
        id,
        settle(gateway, id, { status: "unknown" }).then(() => settling.delete(id)),
      );
    } else if (!slots.isAttended(id) && performance.now() >= (tries.get(intent)?.nextAt ?? 0)) {
      const waiting = due.get(connector.id) ?? new Map<string, string | undefined>();
      due.set(connector.id, waiting.set(id, content ?? waiting.get(id)));
      slots.fill(connector.id);
    }
  }

  const unsubscribe = gateway.onCommit((logged, own) => {
    if (!own) return;
    for (const { entry, progress, attachments } of logged) {
      const intent = progress?.status === "authorized" && gateway.peek().intents.get(entry.intent!);
      // An intent that did not wait has its action in this entry, which saves reading it back.
      if (intent && isOutside(intent))
        attend(intent, entry.time, attachments?.[intent.proposal.action.digest]);
    }
  });
  const rounds = repeat(log, ROUND_MS, async () => {
    if (![...gateway.peek().connectors.values()].some(({ type }) => type === "executor")) return;
    await gateway.read(({ intents }, time) => {
      for (const intent of intents.values()) if (isOutside(intent)) attend(intent, time);
    });
  });
  return {
    async stop() {
      gateway.sending.isStopping = true;
      unsubscribe();
      await rounds.stop();
      stopping.abort();
      await Promise.all([slots.idle(), ...settling.values()]);
    },
  };
}
