import { createWriteStream, renameSync, rmSync } from "node:fs";
import { resolve } from "node:path";
import { pipeline } from "node:stream/promises";
import { readHead } from "../../adapters/store/entries";
import { assertFounded, openExistingDependencies } from "../../engine/data-folder";
import type { Dependencies, Gateway } from "../../engine/gateway";
import { bundleText } from "../../features/evidence/bundle";
import { exportEvidence, parseExport, type Export } from "../../features/evidence/export";
import { witnessRound } from "../../features/evidence/witnessing";
import { openGateway } from "../../features/realm/open-gateway";
import { isRefusal, orThrow } from "../../kernel/refusal";

interface ExportOptions {
  data: string;
  realm: string;
  out: string;
  json?: boolean;
}

/** The file appears whole or not at all. */
async function writeFile(out: string, text: AsyncIterable<string>) {
  const partial = `${out}.partial`;
  try {
    await pipeline(text, createWriteStream(partial, { mode: 0o600 }));
    renameSync(partial, out);
  } finally {
    rmSync(partial, { force: true });
  }
}

/**
 * Outside witnesses are left to the server. This folder may be a copy, and a copy that reached them would
 * make the real log look like a fork.
 */
async function askLocalWitness(gateway: Gateway) {
  if (gateway.peek().evidence.witnessing.witnesses.some(({ url }) => url !== undefined)) return;
  // The first round may log its cosignature, and the second then covers that entry.
  await witnessRound(gateway);
  await witnessRound(gateway);
}

/** A log that the gateway refuses to load is still evidence, and is written out as it stands. */
async function salvage(dependencies: Dependencies, id: string, cause: Error) {
  console.error(
    `procura: ${cause.message}. The log is exported as it stands, and this export is not logged.`,
  );
  const head = await readHead(dependencies.store.db, id);
  return { size: head.size, text: bundleText({ ...dependencies, id }, head) };
}

async function exported(dependencies: Dependencies, id: string, request: Export) {
  await assertFounded(dependencies, id);
  const gateway = await openGateway(dependencies, id, []).catch((error: Error) => error);
  if (gateway instanceof Error) {
    if (request.form !== "bundle" || request.part || request.after || request.redact) throw gateway;
    return salvage(dependencies, id, gateway);
  }
  return orThrow(
    await exportEvidence(gateway, request, { beforeCheckpoint: () => askLocalWitness(gateway) }),
  );
}

export async function exportLog({ data, realm, out, json, ...query }: ExportOptions): Promise<void> {
  const request = parseExport(query);
  if (isRefusal(request)) throw new Error(`--${request.message}`);
  const dependencies = await openExistingDependencies(resolve(data));
  try {
    const { size, text } = await exported(dependencies, realm, request);
    await writeFile(out, text);
    console.log(
      json
        ? JSON.stringify({ out, size })
        : `Wrote ${out}, under a checkpoint of ${size.toLocaleString("en")} entries`,
    );
  } finally {
    await dependencies.store.close();
  }
}
