import { setTimeout } from "node:timers/promises";
import { ProcuraError } from "./error";
import type { Problem } from "./wire";

const ANSWER_SECONDS = 30;
const FIRST_PAUSE_MS = 100;
const MAX_PAUSE_MS = 5000;

export interface TransportOptions {
  /** How long to go on retrying after a request first fails. The default is 10. */
  retrySeconds?: number | undefined;
  fetch?: typeof fetch | undefined;
}

export interface Call {
  method: "GET" | "POST";
  /** Below /api/v1. */
  path: string;
  query?: Record<string, string | number | undefined>;
  /** Runs for each attempt, so that a late one can be signed afresh. */
  prepare(): Promise<{ headers: Record<string, string>; body?: string | Uint8Array | undefined }>;
  /** How much longer than usual the answer may take. */
  waitSeconds?: number;
  /** For a caller that retries by itself. */
  once?: boolean;
  signal?: AbortSignal | undefined;
}

export const joseBody = (body: string) => ({ headers: { "content-type": "application/jose" }, body });

/** Other 429s are quotas, such as the number of held intents, which a few seconds will not free. */
export const isTransient = ({ status, code }: ProcuraError) =>
  status === undefined ||
  status >= 500 ||
  (status === 429 && /^(too_many_requests|too_many_at_once|unexpected_answer)$/.test(code));

function read(address: URL, status: number, text: string): { value: unknown } | ProcuraError {
  try {
    const value: unknown = JSON.parse(text);
    if (status === 200) return { value };
    const { code, detail, field } = value as Problem;
    if (typeof code === "string") return new ProcuraError(code, detail, { status, field });
  } catch {
    // A proxy's own page is reported below.
  }
  const message = `${address.origin} answered HTTP ${status}, and not as Procura would`;
  return new ProcuraError("unexpected_answer", message, { status });
}

/** Sends calls until they are answered. Every call of the API is safe to send twice. */
export function transport(url: string, { retrySeconds = 10, fetch: send = fetch }: TransportOptions) {
  async function attempt({ method, path, query = {}, prepare, waitSeconds = 0, signal }: Call) {
    const address = new URL(`${url.replace(/\/+$/, "")}/api/v1${path}`);
    for (const [name, value] of Object.entries(query))
      if (value !== undefined) address.searchParams.set(name, String(value));
    const { headers, body } = await prepare();
    const timeout = AbortSignal.timeout(Math.ceil(waitSeconds + ANSWER_SECONDS) * 1000);
    try {
      const response = await send(address, {
        method,
        headers,
        body: body as BodyInit | undefined,
        redirect: "manual",
        signal: signal ? AbortSignal.any([signal, timeout]) : timeout,
      });
      const answer = read(address, response.status, await response.text());
      if (answer instanceof ProcuraError)
        answer.retryAfterSeconds = Number(response.headers.get("retry-after")) || undefined;
      return answer;
    } catch (cause) {
      signal?.throwIfAborted();
      const message = `Procura did not answer at ${address.origin}`;
      return new ProcuraError("unreachable", message, { cause });
    }
  }

  return async <Answer>(call: Call): Promise<Answer> => {
    let giveUpAt: number | undefined;
    for (let backOffMs = FIRST_PAUSE_MS; ; backOffMs = Math.min(MAX_PAUSE_MS, backOffMs * 2)) {
      const answer = await attempt(call);
      if (!(answer instanceof ProcuraError)) return answer.value as Answer;
      giveUpAt ??= performance.now() + retrySeconds * 1000;
      const pause = (answer.retryAfterSeconds ?? 0) * 1000 + backOffMs * (0.5 + Math.random() / 2);
      if (call.once || !isTransient(answer) || performance.now() + pause > giveUpAt) throw answer;
      await setTimeout(pause, undefined, { signal: call.signal });
    }
  };
}
