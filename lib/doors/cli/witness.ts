import { mkdirSync } from "node:fs";
import { hostname } from "node:os";
import { join, resolve } from "node:path";
import { fileKeyring } from "../../adapters/keys/keyring";
import { nodePrimitives as crypto } from "../../adapters/keys/node-primitives";
import { readJsonFile, writeJsonFile } from "../../adapters/store/json-file";
import { openWitnessMemory } from "../../adapters/witness/memory";
import { serveWitness } from "../../adapters/witness/server";
import { isRefusal } from "../../kernel/refusal";
import { isKeyName, parseVkey, vkeyOf } from "../../kernel/tlog/note";
import { runUntilSignal } from "./running";

interface WitnessOptions {
  port: number;
  host?: string;
  data: string;
  log: string[];
  name?: string;
  json?: boolean;
}

export async function witness({
  port,
  host,
  data,
  log: logs,
  name: chosen,
  json,
}: WitnessOptions): Promise<void> {
  const badKey = logs.map((vkey) => parseVkey(crypto, vkey, "log")).find(isRefusal);
  if (badKey) throw new Error(`--log: ${badKey.message} It is "log" in the realm's trust.json`);
  const folder = resolve(data);
  const identityFile = join(folder, "witness.json");
  const kept = readJsonFile<{ name: string }>(identityFile)?.name;
  const name = kept ?? chosen ?? `${hostname()}/witness`;
  if (!isKeyName(name)) throw new Error("--name cannot hold a space or a plus sign");
  if (chosen !== undefined && chosen !== name)
    throw new Error(`This witness is named ${name}, and its name is part of its key`);

  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const signer = fileKeyring(join(folder, "keys")).ensure("witness");
  const vkey = vkeyOf(crypto, name, signer.publicKey, "witness");
  writeJsonFile(identityFile, { name, vkey });
  const memory = openWitnessMemory(join(folder, "witness.db"));
  const server = await serveWitness(
    { name, signer, memory, logVkeys: () => logs, nowMs: Date.now },
    { port, host, onError: console.error },
  );
  console.error(`vkey ${vkey}`);
  runUntilSignal(server.url, () => server.close().then(memory.close), json);
}
