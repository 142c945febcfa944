import { createReadStream, readFileSync } from "node:fs";
import { loadNodeCedar, nodePolicyEngine } from "../../adapters/cedar/node";
import { nodePrimitives as crypto } from "../../adapters/keys/node-primitives";
import { signatureThread } from "../../adapters/keys/signature-thread";
import { secondOpinion } from "../../drill/second-opinion/second-opinion";
import { tidyNote } from "../../formats/tlog/tidy-note";
import { isRefusal } from "../../kernel/refusal";
import { peekCheckpoint } from "../../kernel/tlog/checkpoint";
import type { Verifier } from "../../verify/audit";
import { parseTrust } from "../../verify/trust";
import { verifyBundle } from "../../verify/verify";
import { askWitnesses } from "./ask-witnesses";
import { loadAudit, saveAudit } from "./audit-file";
import { printReport, showProgress } from "./verify-output";

const CHUNK_BYTES = 128 * 1024;

interface VerifyOptions {
  trust: string;
  latest?: string[];
  askWitnesses?: boolean;
  asOf?: number;
  resume?: string;
  secondOpinion?: boolean;
  json?: boolean;
}

export function readVerifier(trustFile: string): Verifier {
  const trust = parseTrust(crypto, readFileSync(trustFile));
  if (isRefusal(trust)) throw new Error(`${trustFile} is not a trust file. ${trust.message}`);
  return { crypto, policy: nodePolicyEngine(), trust, checkBatch: signatureThread() };
}

function readCheckpoint(file: string): string {
  const note = tidyNote(readFileSync(file, "utf8"));
  const checkpoint = peekCheckpoint(crypto, note);
  if (isRefusal(checkpoint)) throw new Error(`${file} is not a checkpoint. ${checkpoint.message}`);
  return note;
}

export async function verify(file: string, options: VerifyOptions): Promise<void> {
  const verifier = {
    ...readVerifier(options.trust),
    ...(options.secondOpinion && secondOpinion(crypto, loadNodeCedar)),
  };
  const latest = (options.latest ?? []).map(readCheckpoint);
  async function withWitnesses(checkpoint: string) {
    const heard = await askWitnesses(verifier.trust, checkpoint);
    return { ...heard, latest: [...latest, ...heard.latest] };
  }
  const progress = showProgress();
  const { report, audit } = await verifyBundle(
    verifier,
    file === "-" ? process.stdin : createReadStream(file, { highWaterMark: CHUNK_BYTES }),
    {
      latest,
      onCheckpoint: options.askWitnesses ? withWitnesses : undefined,
      freshAt: options.asOf,
      resume: options.resume === undefined ? undefined : loadAudit(options.resume),
      onProgress: progress.update,
    },
  ).finally(progress.clear);
  if (audit && options.resume) saveAudit(options.resume, audit);
  printReport(report, options.json);
  process.exitCode = report.verdict === "valid" ? 0 : 1;
}
