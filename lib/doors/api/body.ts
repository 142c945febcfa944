import type { IncomingMessage } from "node:http";
import type { z } from "zod";
import { readJson } from "../../kernel/crypto/json";
import { isRefusal, parseWith, refuse, type Refusal } from "../../kernel/refusal";

const incomplete = refuse("malformed", "body_incomplete", "The body ended early");

function describeBytes(bytes: number): string {
  return bytes < 2 ** 20 ? `${bytes / 2 ** 10} KB` : `${bytes / 2 ** 20} MB`;
}

/** Reads a body of at most `maxBytes`. A longer one is refused as soon as that is known, and never kept. */
export function readBody(request: IncomingMessage, maxBytes: number): Promise<Buffer | Refusal> {
  const tooLarge = () => refuse("too_large", "too_large", `The body is at most ${describeBytes(maxBytes)}`);
  if (Number(request.headers["content-length"]) > maxBytes) return Promise.resolve(tooLarge());
  if (request.destroyed) return Promise.resolve(incomplete);
  return new Promise((resolve) => {
    const chunks: Buffer[] = [];
    let length = 0;
    request.on("data", (chunk: Buffer) => {
      length += chunk.length;
      if (length <= maxBytes) chunks.push(chunk);
      else resolve(tooLarge());
    });
    request.on("end", () => resolve(chunks.length === 1 ? chunks[0]! : Buffer.concat(chunks)));
    request.on("error", () => resolve(incomplete));
  });
}

export async function readJsonBody<T>(
  request: IncomingMessage,
  maxBytes: number,
  schema: z.ZodType<T>,
  code: string,
) {
  const body = await readBody(request, maxBytes);
  const json = isRefusal(body) ? body : readJson(body);
  return isRefusal(json) ? json : parseWith(schema, json.value, code);
}
