import { Readable } from "node:stream";
import { isRefusal, type Refusal } from "@/lib/kernel/refusal";

const STATUSES: Partial<Record<Refusal["refused"], number>> = {
  unauthenticated: 401,
  forbidden: 403,
  absent: 404,
  unavailable: 503,
};

/** A file to save. If the text fails part of the way, the connection is cut and the browser keeps nothing. */
export function download(name: string, text: string | AsyncIterable<string> | Refusal): Response {
  if (isRefusal(text)) return new Response(text.message, { status: STATUSES[text.refused] ?? 400 });
  const body =
    typeof text === "string"
      ? text
      : (Readable.toWeb(Readable.from(text, { objectMode: false })) as ReadableStream);
  const headers = {
    "content-type": "application/octet-stream",
    "content-disposition": `attachment; filename="${name}"`,
    "cache-control": "no-store",
  };
  return new Response(body, { headers });
}
