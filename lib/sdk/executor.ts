import { randomUUID } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { textUpTo } from "../formats/text-up-to";
import type { PublicKey } from "../kernel/crypto/public-key";
import { KEYS_TYPE, SETTLE_TYPE, SPEND_TYPE, SPENT_TOO_LATE } from "../kernel/tokens/executor-request";
import { checkToken, type Order } from "./check-token";
import { ProcuraError } from "./error";
import type { ExecutorFile } from "./files";
import { signingAs } from "./keys";
import { isTransient, joseBody, transport, type TransportOptions } from "./transport";
import type { Intent } from "./wire";

export type { Order } from "./check-token";
export { readExecutorFile, type ExecutorFile } from "./files";

const MAX_DELIVERY_BYTES = 256 * 1024;
/** What fits in a signed request of 64 KB once it is in base64. */
const MAX_RESULT_BYTES = 40 * 1024;
const KEYS_FRESH_MS = 1000;

/** `failed` means that the action certainly did not happen and never will. In any doubt, `unknown`. */
export interface Outcome {
  status: "executed" | "failed" | "unknown";
  /** Up to 64 letters, digits and underscores. The agent sees it as a reason. */
  code?: string | undefined;
  result?: unknown;
  settlement?: Intent["settlement"];
}

export interface ExecutorOptions extends ExecutorFile, TransportOptions {
  /** Runs at most once for an intent, across all your processes. If it throws, the outcome is unknown. */
  perform(order: Order): Promise<Outcome>;
  /** What your own records say of an order whose outcome is unknown. Give undefined if they do not have it. */
  lookUp?(order: Order): Promise<Outcome | undefined>;
  /** Told of whatever `perform` throws, and of what `listener` could not finish. The default prints it. */
  onError?(error: unknown): void;
}

export interface Executor {
  /** Checks a delivery's JSON, spends its token, performs the order and settles it. Repeats are harmless. */
  receive(delivery: unknown): Promise<void>;
  /** `receive`, as a listener for `node:http`. */
  listener(request: IncomingMessage, response: ServerResponse): void;
}

/** An outcome must reach the gateway even if what came with it cannot. */
function fitted({ status, code, result, settlement }: Outcome): Outcome {
  const text = JSON.stringify(result, (_name, value: unknown) =>
    typeof value === "bigint" ? String(value) : value,
  );
  const fits = Buffer.byteLength(text ?? "") <= MAX_RESULT_BYTES;
  return {
    status,
    code: code?.replace(/\W/g, "_").slice(0, 64) || undefined,
    result: fits ? text && JSON.parse(text) : { truncated: "The answer was over 40 KB" },
    settlement,
  };
}

async function readDelivery(request: IncomingMessage): Promise<unknown> {
  const text = await textUpTo(request.iterator({ destroyOnReturn: false }), MAX_DELIVERY_BYTES);
  request.resume();
  try {
    return JSON.parse(text ?? "");
  } catch (cause) {
    throw new ProcuraError("bad_token", "A delivery is JSON of at most 256 KB", { cause });
  }
}

/** Lets a service of your own perform actions, holding its own credentials and trusting only spent tokens. */
export function createExecutor(options: ExecutorOptions): Executor {
  const { id, aud, perform, lookUp, onError = console.error } = options;
  const sign = signingAs(id, aud, options.key);
  const send = transport(options.url, options);
  const post = <Answer>(name: string, signed: () => Promise<string>) =>
    send<Answer>({ method: "POST", path: `/tokens/${name}`, prepare: () => signed().then(joseBody) });

  const keys = new Map<string, PublicKey>();
  let fetched = { at: -Infinity, done: Promise.resolve() };
  const underWay = new Map<string, Promise<void>>();
  /** Outcomes that the gateway has not yet heard. Its next delivery prompts another try. */
  const unreported = new Map<string, Outcome>();

  async function keyOf(kid: string) {
    if (keys.has(kid)) return keys.get(kid);
    if (performance.now() - fetched.at > KEYS_FRESH_MS) {
      const asked = post<{ keys: { kid: string; key: PublicKey }[] }>("keys", () => sign(KEYS_TYPE));
      const done = asked.then((answer) => answer.keys.forEach((held) => keys.set(held.kid, held.key)));
      fetched = { at: performance.now(), done };
    }
    await fetched.done;
    return keys.get(kid);
  }

  async function outcomeOf(token: string, order: Order): Promise<Outcome | undefined> {
    // Signed once: only the very same request is told again that it was the one to spend.
    const request = sign(SPEND_TYPE, { token, jti: randomUUID() });
    try {
      await post("spend", () => request);
    } catch (error) {
      if (!(error instanceof ProcuraError) || error.status !== 409) throw error;
      if (error.code === SPENT_TOO_LATE) return { status: "failed", code: "not_performed" };
      return error.code === "token_not_spendable" ? lookUp?.(order) : undefined;
    }
    try {
      return await perform(order);
    } catch (error) {
      onError(error);
      return { status: "unknown" };
    }
  }

  async function attend(token: string, order: Order) {
    const outcome = unreported.get(order.id) ?? (await outcomeOf(token, order));
    if (!outcome) return;
    unreported.delete(order.id);
    try {
      await post("settle", () => sign(SETTLE_TYPE, { intent: order.id, ...fitted(outcome) }));
    } catch (error) {
      if (error instanceof ProcuraError && error.code === "not_executing") return;
      if (error instanceof ProcuraError && isTransient(error)) unreported.set(order.id, outcome);
      throw error;
    }
  }

  async function receive(delivery: unknown) {
    const { token, order } = await checkToken(delivery, { realm: aud, executor: id, keyOf });
    if (!underWay.has(order.id))
      underWay.set(
        order.id,
        attend(token, order).finally(() => underWay.delete(order.id)),
      );
    await underWay.get(order.id);
  }

  function listener(request: IncomingMessage, response: ServerResponse) {
    readDelivery(request)
      .then(receive)
      .then(
        () => response.writeHead(204).end(),
        (error: unknown) => {
          onError(error);
          response.writeHead(error instanceof ProcuraError && error.code === "bad_token" ? 400 : 503).end();
        },
      );
  }

  return { receive, listener };
}
