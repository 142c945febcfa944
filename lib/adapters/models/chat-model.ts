import { z } from "zod";
import { retryAfterMs } from "../../formats/retry-after";
import { textUpTo } from "../../formats/text-up-to";
import { refuse, type Refusal } from "../../kernel/refusal";

export interface ChatMessage {
  role: "system" | "user" | "assistant";
  content: string;
}

export interface ChatEndpoint {
  /** What precedes `/chat/completions`, as in `http://localhost:11434/v1`. */
  url: string;
  model: string;
  apiKey?: string;
  timeoutMs?: number;
}

interface ModelFailure extends Refusal {
  /** Present if asking again may help: how long the endpoint wants to be left alone first. */
  retryAfterMs?: number;
}

/** One completion. It is given no tools, so all that it can do is answer. */
type ChatModel = (messages: ChatMessage[], options?: { json?: boolean }) => Promise<string | ModelFailure>;

const DEFAULT_TIMEOUT_MS = 120_000;
const MAX_REPLY_BYTES = 1024 * 1024;

const replySchema = z.object({
  choices: z
    .array(
      z.object({ message: z.object({ content: z.string().nullish() }), finish_reason: z.string().nullish() }),
    )
    .min(1),
});

const failed = (code: string, message: string) => refuse("unavailable", code, message);

async function jsonOf(response: Response): Promise<unknown> {
  const text = await textUpTo(response.body, MAX_REPLY_BYTES);
  return text === undefined ? undefined : JSON.parse(text);
}

/** The models whose endpoints answer only when they are not told to give a JSON object, as LM Studio's. */
const withoutJsonMode = new Set<string>();

/** A client for any endpoint that speaks OpenAI's chat completions. Refusals never quote what it sent back. */
export function chatModel({ url, model, apiKey, timeoutMs = DEFAULT_TIMEOUT_MS }: ChatEndpoint): ChatModel {
  async function complete(messages: ChatMessage[], json: boolean): Promise<Response> {
    const signal = AbortSignal.timeout(timeoutMs);
    const post = (more: object) =>
      fetch(`${url.replace(/\/$/, "")}/chat/completions`, {
        method: "POST",
        headers: { "content-type": "application/json", ...(apiKey && { authorization: `Bearer ${apiKey}` }) },
        body: JSON.stringify({ model, messages, ...more }),
        // A redirect would carry the prompt to a host that nobody configured.
        redirect: "manual",
        signal,
      });
    if (!json || withoutJsonMode.has(`${url} ${model}`)) return post({});
    const response = await post({ response_format: { type: "json_object" } });
    if (![400, 422, 501].includes(response.status)) return response;
    // The prompt asks for JSON too, and the answer is checked either way.
    await response.body?.cancel();
    const plain = await post({});
    if (plain.ok) withoutJsonMode.add(`${url} ${model}`);
    return plain;
  }

  return async (messages, { json = false } = {}) => {
    let body: unknown;
    try {
      const response = await complete(messages, json);
      if (response.status !== 200) {
        await response.body?.cancel();
        const refusal = failed("model_refused", `The model's endpoint answered with HTTP ${response.status}`);
        if (response.status !== 429 && response.status < 500) return refusal;
        return {
          ...refusal,
          retryAfterMs: retryAfterMs(response.headers.get("retry-after") ?? "", Date.now()),
        };
      }
      body = await jsonOf(response);
    } catch (error) {
      const { name } = error as Error;
      if (name === "TimeoutError")
        return failed("model_timeout", `The model took over ${timeoutMs / 1000} s`);
      if (name !== "SyntaxError")
        return {
          ...failed("model_unreachable", "The model's endpoint could not be reached"),
          retryAfterMs: 0,
        };
    }

    const choice = replySchema.safeParse(body).data?.choices[0];
    if (!choice)
      return failed("model_malformed", "The endpoint's answer is not a chat completion of at most 1 MB");
    if (choice.finish_reason === "length")
      return failed("model_truncated", "The model ran out of output tokens");
    return choice.message.content || failed("model_empty", "The model gave no answer");
  };
}

/** The endpoint named by `PROCURA_MODEL_URL` and `PROCURA_MODEL`, with `PROCURA_MODEL_KEY` if it needs one. */
export function endpointFromEnvironment(
  environment: NodeJS.Dict<string> = process.env,
): ChatEndpoint | Refusal | undefined {
  const { PROCURA_MODEL_URL: url, PROCURA_MODEL: model, PROCURA_MODEL_KEY: apiKey } = environment;
  if (!url && !model) return undefined;
  if (url && model && z.url({ protocol: /^https?$/ }).safeParse(url).success) return { url, model, apiKey };
  return refuse(
    "invalid",
    "model_setting",
    "Set PROCURA_MODEL_URL to an http or https address, and PROCURA_MODEL to a model's name",
  );
}
