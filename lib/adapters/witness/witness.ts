import { checkConsistency, type TreeHead } from "../../formats/tlog/proof";
import { splitProof } from "../../formats/tlog/receipt";
import type { Signer } from "../../kernel/crypto/primitives";
import { isRefusal } from "../../kernel/refusal";
import { parseCheckpointText, parseCount } from "../../kernel/tlog/checkpoint";
import { cosign } from "../../kernel/tlog/cosignature";
import { joinSubtrees, parseHashes, sameHash } from "../../kernel/tlog/merkle";
import { openNote } from "../../kernel/tlog/note";
import { nodePrimitives as crypto } from "../keys/node-primitives";
import type { WitnessMemory } from "./memory";

// c2sp.org/tlog-witness

const MAX_PROOF_HASHES = 63;
const MONITORING_PATH = /^([0-9a-f]{64})\/checkpoint$/;
const EMPTY_TREE = { size: 0, root: joinSubtrees(crypto, []) };

export interface Witness {
  name: string;
  signer: Signer;
  memory: WitnessMemory;
  /** The logs it follows. A key's name is its log's origin, and a log may have several keys. */
  logVkeys(): string[];
  nowMs(): number;
}

export interface WitnessAnswer {
  status: number;
  body: string;
  contentType?: string;
}

export const answer = (status: number, line: string): WitnessAnswer => ({ status, body: `${line}\n` });

function parseRequest(body: string) {
  const { lines, checkpoint } = splitProof(body);
  const [first = "", ...hashes] = lines;
  const oldSize = first.startsWith("old ") ? parseCount(first.slice("old ".length)) : undefined;
  const proof = hashes.length <= MAX_PROOF_HASHES ? parseHashes(crypto, hashes) : undefined;
  return oldSize === undefined || !proof ? undefined : { oldSize, proof, checkpoint };
}

function grewFrom(old: TreeHead, tree: TreeHead, proof: Uint8Array[]): boolean {
  if (old.size > 0) return checkConsistency(crypto, old, tree, proof);
  return proof.length === 0 && (tree.size > 0 || sameHash(tree.root, EMPTY_TREE.root));
}

function addCheckpoint(witness: Witness, body: string): WitnessAnswer {
  const request = parseRequest(body);
  if (!request) return answer(400, "Expected `old SIZE`, up to 63 hashes, an empty line and a checkpoint.");
  const [origin] = request.checkpoint.split("\n", 1);
  const vkeys = witness.logVkeys().filter((vkey) => vkey.split("+", 1)[0] === origin);
  if (vkeys.length === 0) return answer(404, "This witness does not follow that log.");
  const note = openNote(crypto, request.checkpoint, vkeys);
  if (isRefusal(note)) return answer(note.refused === "forbidden" ? 403 : 400, note.message);
  const tree = parseCheckpointText(crypto, note.text);
  if (isRefusal(tree)) return answer(400, tree.message);
  if (request.oldSize > tree.size) return answer(400, "The old size exceeds the checkpoint's.");

  const log = crypto.digest(tree.origin);
  // If the write fails this throws, and the cosignature never leaves. If it lands and the answer is lost,
  // the log's next request gets a 409 and carries on from there.
  return witness.memory.atomically(() => {
    const last = witness.memory.recall(log) ?? EMPTY_TREE;
    if (request.oldSize !== last.size)
      return { ...answer(409, `${last.size}`), contentType: "text/x.tlog.size" };
    if (!grewFrom(last, tree, request.proof))
      return answer(422, "The checkpoint does not extend the last one cosigned.");
    const cosignature = cosign(crypto, note.text, witness, Math.floor(witness.nowMs() / 1000));
    const byLog = note.signatures.filter(({ name }) => name === origin).map(({ line }) => line);
    witness.memory.remember(log, { ...tree, note: `${note.text}\n${byLog.join("")}${cosignature}` });
    return { status: 200, body: cosignature };
  });
}

/** Answers a request for a path under the witness's prefix. One with a body is a POST. */
export function respond(witness: Witness, path: string, body?: string): WitnessAnswer {
  if (body !== undefined && path === "add-checkpoint") return addCheckpoint(witness, body);
  const log = body === undefined ? MONITORING_PATH.exec(path)?.[1] : undefined;
  const last = log && witness.memory.recall(log);
  return last ? { status: 200, body: last.note } : answer(404, "Not found.");
}
