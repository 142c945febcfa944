import { retryAfterMs } from "../../formats/retry-after";
import { textUpTo } from "../../formats/text-up-to";
import { joinProof } from "../../formats/tlog/receipt";
import { isRefusal, refuse, type Refusal } from "../../kernel/refusal";
import { parseCount } from "../../kernel/tlog/checkpoint";
import { cosignaturesOn, type Cosignature } from "../../kernel/tlog/cosignature";
import { parseNote } from "../../kernel/tlog/note";
import { nodePrimitives as crypto } from "../keys/node-primitives";

const TIMEOUT_MS = 3000;
/** For a witness that says "too many requests" and not for how long. */
const THROTTLED_MS = 10_000;
const MAX_ANSWER_BYTES = 64 * 1024;

/** A way to a witness. A request with a body is a POST. */
export interface WitnessLink {
  vkey: string;
  send(
    path: string,
    body?: string,
  ): Promise<{ status: number; body: string; retryAfterMs?: number | undefined } | Refusal>;
}

type WitnessReply =
  | { kind: "cosigned"; cosignature: Cosignature }
  /** The witness last cosigned a tree of another size than the request assumed. */
  | { kind: "at_size"; size: number }
  /** The witness holds a history that this checkpoint does not extend. */
  | { kind: "forked" }
  | { kind: "failed"; message: string; retryAfterMs?: number | undefined };

async function call(url: string, path: string, body: string | undefined) {
  try {
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    const response = await fetch(`${url.replace(/\/$/, "")}/${path}`, {
      method: body === undefined ? "GET" : "POST",
      body,
      signal,
      redirect: "error",
    });
    const answer = await textUpTo(response.body, MAX_ANSWER_BYTES);
    if (answer === undefined) throw new Error(`its answer exceeds ${MAX_ANSWER_BYTES} bytes`);
    const { status, headers } = response;
    const wait = headers.get("retry-after");
    // A date is measured from the witness's own, in case this machine's clock is wrong.
    const nowMs = Date.parse(headers.get("date") ?? "") || Date.now();
    return { status, body: answer, retryAfterMs: wait === null ? undefined : retryAfterMs(wait, nowMs) };
  } catch (error) {
    const { message } = ((error as Error).cause ?? error) as Error;
    return refuse("unavailable", "witness_unreachable", `The witness could not be reached: ${message}.`);
  }
}

export function overHttp({ vkey, url }: { vkey: string; url: string }): WitnessLink {
  return { vkey, send: (path, body) => call(url, path, body) };
}

const sizeOf = (checkpoint: string) => Number(checkpoint.split("\n", 2)[1]);

/** One `add-checkpoint` exchange. A cosignature is returned only if it verifies. */
export async function requestCosignature(
  witness: WitnessLink,
  { oldSize, proof, checkpoint }: { oldSize: number; proof: Uint8Array[]; checkpoint: string },
): Promise<WitnessReply> {
  const failed = (message: string) => ({ kind: "failed", message }) as const;
  const request = joinProof(crypto, [`old ${oldSize}`], proof, checkpoint);
  const reply = await witness.send("add-checkpoint", request);
  if (isRefusal(reply)) return failed(reply.message);

  const size = reply.status === 409 ? parseCount(reply.body.trim()) : undefined;
  // Witnesses built to the specification's earlier text answer 409, not 422, to another root at the same size.
  const isSameSize = oldSize === sizeOf(checkpoint) && (size ?? oldSize) === oldSize;
  if (reply.status === 422 || (reply.status === 409 && isSameSize)) return { kind: "forked" };
  if (size !== undefined) return { kind: "at_size", size };
  if (reply.status === 403 || reply.status === 404)
    return failed("The witness does not know this log's key.");
  if (reply.status !== 200) {
    const retryAfterMs = reply.retryAfterMs ?? (reply.status === 429 ? THROTTLED_MS : undefined);
    return { ...failed(`The witness answered with status ${reply.status}.`), retryAfterMs };
  }

  const note = parseNote(crypto, checkpoint + reply.body);
  const cosignatures = isRefusal(note) ? note : cosignaturesOn(crypto, note, [witness.vkey]);
  // An answer with an empty line in it would move the split, and so cosign a text of the witness's choosing.
  const sameText = !isRefusal(note) && checkpoint.startsWith(`${note.text}\n`);
  const cosignature = sameText && !isRefusal(cosignatures) ? cosignatures[0] : undefined;
  return cosignature
    ? { kind: "cosigned", cosignature }
    : failed("The witness's answer is not signed by its key.");
}

/**
 * Learns a witness's size from `add-checkpoint`, the only call that every witness has. The request claims that
 * the witness is at `checkpoint` already, so it can move no witness on. `differs` is known only at that size.
 */
export async function compareWith(
  witness: WitnessLink,
  checkpoint: string,
): Promise<{ size: number; differs: boolean } | Refusal> {
  const size = sizeOf(checkpoint);
  const reply = await requestCosignature(witness, { oldSize: size, proof: [], checkpoint });
  if (reply.kind === "failed") return refuse("absent", "witness_silent", reply.message);
  return { size: reply.kind === "at_size" ? reply.size : size, differs: reply.kind === "forked" };
}

/** The last checkpoint that a witness says it cosigned for a log, with no signature checked. */
export async function lastCosigned(witness: WitnessLink, origin: string): Promise<string | Refusal> {
  const reply = await witness.send(`${crypto.digest(origin)}/checkpoint`);
  if (isRefusal(reply)) return reply;
  if (reply.status === 200) return reply.body;
  return refuse(
    "absent",
    "witness_silent",
    `The witness has no checkpoint for ${origin} (status ${reply.status}).`,
  );
}
