import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { deserialize, serialize } from "node:v8";
import manifest from "../../../package.json" with { type: "json" };
import { nodePrimitives as crypto } from "../../adapters/keys/node-primitives";
import type { Audit } from "../../verify/audit";

const MARK = "procura-audit";

const firstLine = (body: Uint8Array) => `${MARK} ${manifest.version} ${crypto.digest(body)}\n`;

/** Undefined when there is no earlier result, or it is damaged or another release's: the log is then read whole. */
export function loadAudit(file: string): Audit | undefined {
  if (!existsSync(file)) return undefined;
  const bytes = readFileSync(file);
  // The file is about to be replaced, so it must be one of ours.
  if (bytes.toString("utf8", 0, MARK.length) !== MARK)
    throw new Error(`${file} is not a saved result of "procura verify"`);
  const start = bytes.indexOf("\n") + 1;
  const body = bytes.subarray(start);
  return bytes.toString("utf8", 0, start) === firstLine(body) ? (deserialize(body) as Audit) : undefined;
}

export function saveAudit(file: string, audit: Audit): void {
  const body = serialize(audit);
  writeFileSync(`${file}.partial`, Buffer.concat([Buffer.from(firstLine(body)), body]), {
    mode: 0o600,
    flush: true,
  });
  renameSync(`${file}.partial`, file);
}
