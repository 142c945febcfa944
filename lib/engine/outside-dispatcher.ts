import { inTurn, secretsOf, timeoutMsOf } from "../adapters/connectors/outside";
import type { ExecutorConnector } from "../kernel/catalogue/outside-connector";
import type { OpenIntent } from "../kernel/intents/open-intent";
import { isRefusal } from "../kernel/refusal";
import type { Delivery } from "../kernel/tokens/executor-request";
import { GATEWAY_EXECUTOR } from "../kernel/tokens/token";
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
  const inFlight = new Map<string, Promise<void>>();
  const tries = new WeakMap<OpenIntent, { count: number; nextAt: number }>();

  async function deliver(intent: OpenIntent, connector: ExecutorConnector, content?: string) {
    if (stopping.signal.aborted || !gateway.peek().intents.has(intent.proposal.id)) return;
    const secrets = secretsOf(connector);
    if (isRefusal(secrets)) throw new Error(secrets.message);
    const response = await fetch(connector.url, {
      method: "POST",
      headers: { ...secrets.headers, "content-type": "application/json" },
      body: JSON.stringify(await deliveryOf(gateway, intent, content)),
      redirect: "manual",
      signal: AbortSignal.any([stopping.signal, AbortSignal.timeout(timeoutMsOf(connector))]),
    });
    await response.body?.cancel();
    if (!response.ok) throw new Error(`The executor answered HTTP ${response.status}`);
  }

  function attend(intent: OpenIntent, time: number, content?: string) {
    const { id } = intent.proposal;
    const connector = gateway.peek().connectors.get(intent.token!.executor);
    if (connector?.type !== "executor") return;
    const { count, nextAt } = tries.get(intent) ?? { count: 0, nextAt: 0 };
    // A delivery that is still open must not put off saying that its outcome is unknown.
    const task = `${id} ${intent.status}`;
    if (inFlight.has(task)) return;
    let work: Promise<unknown>;
    if (intent.status === "executing") {
      if (time < intent.reservation!.spentAt! + timeoutMsOf(connector)) return;
      tries.delete(intent);
      work = settle(gateway, id, { status: "unknown" });
    } else {
      if (performance.now() < nextAt) return;
      const longest = intent.status === "authorized" ? MAX_UNSPENT_PAUSE_MS : MAX_PAUSE_MS;
      tries.set(intent, {
        count: count + 1,
        nextAt: performance.now() + Math.min(longest, ROUND_MS * 2 ** count),
      });
      work = inTurn(connector, () => deliver(intent, connector, content));
    }
    const warn = (error: unknown) => log.warn({ err: error, intent: id }, "An executor could not be reached");
    inFlight.set(
      task,
      work.catch(warn).then(() => void inFlight.delete(task)),
    );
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
      unsubscribe();
      await rounds.stop();
      stopping.abort();
      await Promise.all(inFlight.values());
    },
  };
}
