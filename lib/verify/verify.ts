import { parseReceipt, RECEIPT_HEADER } from "../formats/tlog/receipt";
import { isRefusal, type Refusal } from "../kernel/refusal";
import { peekCheckpoint } from "../kernel/tlog/checkpoint";
import { pinOf, type Audit, type Verifier } from "./audit";
import { BUNDLE_FORMAT, parseHeader, parseLine, type Header } from "./bundle";
import { linesOf, type Chunks } from "./lines";
import { partReader } from "./part";
import {
  addFinding,
  emptyResults,
  incomplete,
  invalid,
  reportOf,
  type Finding,
  type Report,
  type Results,
} from "./report";
import { wholeLogReader, type Expectations, type Reader } from "./whole-log";

const MAX_RECEIPT_LINES = 200;

export interface VerifyOptions extends Expectations {
  /** What the caller already failed to establish, such as a witness that did not answer. */
  known?: Finding[] | undefined;
  /** Given the bundle's checkpoint before any entry is read, it resolves to options that replace these. */
  onCheckpoint?: ((checkpoint: string) => Promise<VerifyOptions>) | undefined;
  onProgress?: ((entries: number, total: number) => void) | undefined;
}

export interface Verification {
  report: Report;
  /** What a later run can resume from. */
  audit: Audit | undefined;
}

const unreadable = ({ code, message }: Refusal) =>
  invalid(
    "checkpoint",
    null,
    code === "not_utf8" || code === "line_too_long" ? code : "bad_header",
    `This is not a ${BUNDLE_FORMAT} bundle. ${message}`,
  );

function openBundle(verifier: Verifier, header: Header, options: VerifyOptions, results: Results) {
  const checkpoint = peekCheckpoint(verifier.crypto, header.checkpoint);
  if (isRefusal(checkpoint)) return invalid("checkpoint", null, "bad_checkpoint", checkpoint.message);
  const { size } = checkpoint;
  if (header.part) {
    const part = { note: header.checkpoint, checkpoint, excerpt: header.part, freshAt: options.freshAt };
    return { reader: partReader(verifier, part, results), first: 0, size };
  }
  // What was withheld must not pass into a result that a later run would take as checked.
  const resume = !header.redacted && options.resume?.pinned === pinOf(verifier) ? options.resume : undefined;
  if (header.from !== undefined && header.from !== resume?.realmLog.state.size) {
    return incomplete(
      "chain",
      header.from,
      "needs_earlier_result",
      `This bundle starts at entry ${header.from}, so it needs the result of verifying those before`,
    );
  }
  return {
    reader: wholeLogReader(verifier, header, checkpoint, { ...options, resume }, results),
    first: header.from ?? 0,
    size,
  };
}

async function readReceipt(
  verifier: Verifier,
  lines: string[],
  { freshAt }: VerifyOptions,
  results: Results,
): Promise<Finding | undefined> {
  // Blank lines were dropped. A receipt has two: before its checkpoint's three lines, and after them.
  const signatures = lines.findIndex((line) => line.startsWith("— "));
  const text = `${lines
    .toSpliced(signatures, 0, "")
    .toSpliced(signatures - 3, 0, "")
    .join("\n")}\n`;
  const receipt = parseReceipt(verifier.crypto, text);
  const bad = (message: string) => invalid("checkpoint", null, "bad_receipt", message);
  if (isRefusal(receipt)) return bad(receipt.message);
  const checkpoint = peekCheckpoint(verifier.crypto, receipt.checkpoint);
  if (isRefusal(checkpoint)) return bad(checkpoint.message);
  const proof = receipt.proof.map((hash) => verifier.crypto.toBase64(hash, "base64"));
  const line = parseLine(JSON.stringify({ entry: new TextDecoder().decode(receipt.extra), proof }));
  if (isRefusal(line) || line.entry.index !== receipt.index)
    return bad("The receipt does not hold its entry");
  const reader = partReader(
    verifier,
    { note: receipt.checkpoint, checkpoint, excerpt: { of: "receipt" }, freshAt },
    results,
  );
  reader.take(line);
  return void (await reader.finish());
}

/** Verifies a bundle or a receipt as it streams in. Whatever the bytes are, it ends in a verdict. */
export async function verifyBundle(
  verifier: Verifier,
  chunks: Chunks,
  options: VerifyOptions = {},
): Promise<Verification> {
  const results = emptyResults();
  let opened: { reader: Reader; first: number; size: number } | undefined;
  let receipt: string[] | undefined;
  let position = 0;

  function end(finding: Finding | undefined, audit?: Audit): Verification {
    for (const each of [finding, ...(options.known ?? [])]) addFinding(results, each);
    return { report: reportOf(verifier.trust.origin, results), audit };
  }

  for await (const lines of linesOf(chunks)) {
    for (const text of lines) {
      if (opened) {
        const line = isRefusal(text) ? text : parseLine(text);
        if (isRefusal(line)) {
          results.entries = position;
          return end(
            invalid("chain", position, "bad_line", `The line is cut short or garbled. ${line.message}`),
          );
        }
        position++;
        if (!opened.reader.take(line)) return end(undefined, await opened.reader.finish());
      } else if (isRefusal(text)) {
        return end(unreadable(text));
      } else if (receipt || text.trim() === RECEIPT_HEADER) {
        if ((receipt ??= []).push(text.trim()) > MAX_RECEIPT_LINES || text.length > 32_768) {
          return end(invalid("checkpoint", null, "bad_receipt", "The receipt is too long"));
        }
      } else {
        const header = parseHeader(text);
        if (isRefusal(header)) return end(unreadable(header));
        options = { ...options, ...(await options.onCheckpoint?.(header.checkpoint)) };
        const bundle = openBundle(verifier, header, options, results);
        if ("code" in bundle) return end(bundle);
        opened = bundle;
        position = bundle.first;
      }
    }
    await opened?.reader.keepUp?.();
    if (opened) options.onProgress?.(position, opened.size);
  }
  if (receipt) return end(await readReceipt(verifier, receipt, options, results));
  if (!opened) return end(invalid("checkpoint", null, "bad_header", "The file is empty"));
  return end(undefined, await opened.reader.finish());
}
