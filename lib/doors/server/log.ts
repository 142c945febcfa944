import { readFile } from "node:fs/promises";
import type { IncomingMessage, ServerResponse } from "node:http";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { readHead } from "../../adapters/store/entries";
import { packageRoot } from "../../adapters/store/package-root";
import type { Gateway } from "../../engine/gateway";
import { bestCheckpoint } from "../../features/evidence/cosigned";
import { exportAs } from "../../features/evidence/export";
import { readerOf } from "../../features/evidence/readers";
import { readHashes, readLeaves } from "../../features/evidence/tiles";
import { joinEntryTile, parseTilePath, tileWidth } from "../../formats/tlog/tile";
import { isRefusal, refuse, type Refusal } from "../../kernel/refusal";
import { sendProblem } from "../api/problem";
import type { Handler } from "./console";

/** The console has pages under /log too, so this names exactly what is not one. */
export const LOG_PATH =
  /^\/(?:verify|log\/([\w-]+)\/(checkpoint|bundle|feed|tile\/[^?]*|witness\/[^?]*))(?:\?(.*))?$/s;

const TEXT = "text/plain; charset=utf-8";
const absent = refuse("absent", "not_found", "There is no such realm, tile or checkpoint");

interface Reply {
  type: string;
  body: string | Uint8Array | AsyncIterable<string>;
  headers?: Record<string, string>;
}

const readerIn = (gateway: Gateway, { headers }: IncomingMessage) =>
  readerOf(gateway, /^Bearer +(\S+)$/i.exec(headers.authorization ?? "")?.[1] ?? "");

async function tileReply(gateway: Gateway, path: string, request: IncomingMessage): Promise<Reply | Refusal> {
  const tile = parseTilePath(path);
  const reader = tile?.level === "entries" ? await readerIn(gateway, request) : undefined;
  if (isRefusal(reader)) return reader;
  if (!tile || tile.width > tileWidth(tile, (await readHead(gateway.store.db, gateway.id)).size))
    return absent;
  const { level } = tile;
  const body =
    level === "entries"
      ? joinEntryTile(await readLeaves(gateway, tile))
      : Buffer.concat(await readHashes(gateway, { ...tile, level }));
  // Tiles are immutable, but a successor log or a new demo at the same address has others, so none is cached.
  return { type: "application/octet-stream", body };
}

async function logReply(
  gateway: Gateway,
  path: string,
  search: string,
  request: IncomingMessage,
): Promise<Reply | Refusal> {
  if (path === "checkpoint") return { type: TEXT, body: (await bestCheckpoint(gateway)).checkpoint };
  if (path.startsWith("tile/")) return tileReply(gateway, path, request);
  if (path.startsWith("witness/")) {
    const cosigned = gateway.witnessMemory().recall(/^witness\/(\w{64})\/checkpoint$/.exec(path)?.[1] ?? "");
    return cosigned ? { type: TEXT, body: cosigned.note } : absent;
  }
  const reader = await readerIn(gateway, request);
  const exported = isRefusal(reader)
    ? reader
    : await exportAs(gateway, reader, { ...Object.fromEntries(new URLSearchParams(search)), form: path });
  return isRefusal(exported) ? exported : { type: "application/x-ndjson", body: exported.text };
}

/** The page is the single file itself, which brings its own content security policy. */
async function verifierReply(): Promise<Reply> {
  const body = await readFile(join(packageRoot, "public/generated/procura-verifier.html"));
  return {
    type: "text/html; charset=utf-8",
    body,
    headers: { "content-security-policy": "frame-ancestors 'none'" },
  };
}

function ignoreHangUp(error: NodeJS.ErrnoException) {
  if (error.code !== "ERR_STREAM_PREMATURE_CLOSE") throw error;
}

async function send(response: ServerResponse, { type, body, headers }: Reply) {
  response.writeHead(200, {
    "content-type": type,
    "cache-control": "no-store",
    "x-content-type-options": "nosniff",
    ...headers,
  });
  if (typeof body === "string" || body instanceof Uint8Array) response.end(body);
  // A failure cuts the connection, so that a reader never takes part of an export for the whole.
  else await pipeline(body, response).catch(ignoreHangUp);
}

/** The log's door: C2SP checkpoints and tiles, and bundles and the feed for a reader's token. */
export function logDoor(gateways: readonly Gateway[]): Handler {
  return async (request, response) => {
    if (request.method !== "GET" && request.method !== "HEAD") {
      response.setHeader("allow", "GET, HEAD");
      return sendProblem(response, refuse("malformed", "method_not_allowed", "Use GET"), 405);
    }
    const [, realm, path, search = ""] = LOG_PATH.exec(request.url!)!;
    const gateway = gateways.find(({ id, peek }) => id === realm && peek().identity);
    const reply =
      path === undefined
        ? await verifierReply()
        : gateway
          ? await logReply(gateway, path, search, request)
          : absent;
    return isRefusal(reply) ? sendProblem(response, reply) : send(response, reply);
  };
}
