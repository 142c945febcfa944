import { createHash, randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { MAX_REASON_LENGTH, VERDICT_TYPE, type Judgement } from "../../../kernel/oversight/panel";
import { ProcuraError } from "../../../sdk/error";
import { signingAs, type PrivateKey, type RemoteKey } from "../../../sdk/keys";
import { ACCESS_TYPE } from "../../../sdk/request-types";
import { transport, type Call } from "../../../sdk/transport";
import type { Assignment, Brief } from "../brief";

/** Gives a verdict within `budgetMs`. */
export type Judge = (brief: Brief, budgetMs: number) => Judgement | Promise<Judgement>;

/** Who a reviewer is and where it works: the contents of its file. */
interface ReviewerFile {
  url: string;
  aud: string;
  reviewer: string;
  key: PrivateKey | RemoteKey;
}

interface ReviewOptions {
  signal: AbortSignal;
  /** How many intents are judged at once. */
  concurrency?: number;
  onVerdict?: (id: string, judgement: Judgement) => void;
  onError: (error: Error) => void;
}

const POLL_SECONDS = 30;
const MAX_JUDGING_MS = 120_000;
/** The share of the time left that a judge may use. The rest is for handing the verdict in. */
const JUDGING_SHARE = 0.8;
const PAUSE_AFTER_ERROR_MS = 2000;

/** Judges whatever the realm assigns to a reviewer, until `signal` says to stop. Errors are reported and outlived. */
export async function review(
  { url, aud, reviewer, key }: ReviewerFile,
  judge: Judge,
  options: ReviewOptions,
): Promise<void> {
  const { signal, concurrency = 4, onVerdict, onError } = options;
  const sign = signingAs(reviewer, aud, key);
  const send = transport(url, { retrySeconds: 3 });
  const call = <Answer>(request: Omit<Call, "prepare">, body?: string) =>
    send<Answer>({
      ...request,
      prepare: async () => ({
        headers: { authorization: `Bearer ${await sign(ACCESS_TYPE)}`, "content-type": "application/json" },
        body,
      }),
    });

  async function answer({ id, subject, deadline, brief }: Assignment) {
    const { verdict, reason } = await judge(
      brief,
      Math.min(MAX_JUDGING_MS, (Date.parse(deadline) - Date.now()) * JUDGING_SHARE),
    );
    const text = reason.slice(0, MAX_REASON_LENGTH).replaceAll("\0", "").toWellFormed();
    const salt = randomBytes(16).toString("base64url");
    const signed = await sign(VERDICT_TYPE, {
      subject,
      verdict,
      note: createHash("sha256").update(`${salt}:${text}`).digest("hex"),
    });
    try {
      await call(
        { method: "POST", path: `/reviews/${id}/verdict` },
        JSON.stringify({ signed, reason: { salt, text } }),
      );
      onVerdict?.(id, { verdict, reason: text });
    } catch (error) {
      // The intent was withdrawn or its time ran out, or an earlier try of this call arrived.
      if (!(error instanceof ProcuraError && error.code === "not_found")) throw error;
    }
  }

  async function outlive(error: unknown) {
    if (signal.aborted) return;
    onError(error as Error);
    await sleep(PAUSE_AFTER_ERROR_MS, undefined, { signal }).catch(() => undefined);
  }

  const query = { wait: POLL_SECONDS, limit: concurrency };
  while (!signal.aborted) {
    await call<{ items: Assignment[] }>({
      method: "GET",
      path: "/reviews",
      query,
      waitSeconds: POLL_SECONDS,
      signal,
    }).then(({ items }) => Promise.all(items.map((item) => answer(item).catch(outlive))), outlive);
  }
}
