import { policyEngineFrom } from "@/lib/adapters/cedar/browser";
import type { Verifier } from "@/lib/verify/audit";
import { portablePrimitives } from "@/lib/verify/portable-primitives";
import { verifyBundle, type VerifyOptions } from "@/lib/verify/verify";
import type { Answer } from "../jobs";

/** Cedar's module, gzipped and in base64. The build puts it here, so that the worker needs no network. */
declare const PACKED_CEDAR: string;

const PROGRESS_EVERY_MS = 100;

export const answer = (message: Answer) => postMessage(message);

async function unpackCedar() {
  const packed = new Blob([portablePrimitives.fromBase64(PACKED_CEDAR, "base64") as Uint8Array<ArrayBuffer>]);
  return policyEngineFrom(
    await new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer(),
  );
}

/** Safari's streams are not iterable. */
async function* chunksOf(stream: ReadableStream<Uint8Array>) {
  const reader = stream.getReader();
  for (let read = await reader.read(); !read.done; read = await reader.read()) yield read.value;
}

export type Pinned = Omit<Verifier, "policy">;

export async function verifyStream(
  pinned: Pinned,
  stream: ReadableStream<Uint8Array>,
  options: VerifyOptions,
) {
  const verifier = { ...pinned, policy: await unpackCedar() };
  let toldAt = 0;
  function onProgress(entries: number, total: number) {
    if (performance.now() < toldAt + PROGRESS_EVERY_MS) return;
    toldAt = performance.now();
    answer({ state: "running", entries, total });
  }
  return verifyBundle(verifier, chunksOf(stream), { ...options, onProgress });
}
