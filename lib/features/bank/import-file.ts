import { createHash } from "node:crypto";
import { setImmediate } from "node:timers/promises";
import { newSalt } from "../../adapters/keys/salt";
import type { Gateway } from "../../engine/gateway";
import { FILE_TOO_LARGE, MAX_FILE_BYTES } from "../../formats/file-problems";
import type { StoredFile } from "../../formats/read-bank-file";
import { NOTHING_NEW } from "../../kernel/bank/bank-file";
import { attach, contentsOf } from "../../kernel/crypto/attachment";
import { hasRole } from "../../kernel/lookup";
import { isRefusal, refuse, type Refusal } from "../../kernel/refusal";
import { indexAwaitedDebits } from "./awaited-debits";
import { book, importEntries, reportAllMissing } from "./import-entries";
import { importStatuses } from "./import-statuses";
import { stopAt, Stopped, type Importing } from "./importing";
import { batchesNowExplained } from "./late-rejections";
import type { FileNotes } from "./line-text";
import { spoolIn, withScratchFile, type Spool } from "./scratch-file";
import { surveyFile } from "./survey-file";

/** SQLite holds the thread while it counts. */
const LINES_A_COUNT = 10_000;

export interface ImportProgress {
  stage: "checking" | "indexing" | "matching";
  fraction: number;
}

export interface Imported extends FileNotes {
  digest: string;
  /** False when this very file had been imported before. */
  isNew: boolean;
}

interface ImportOptions {
  /** Absent for a file that a connector delivered. */
  uploadedBy?: string;
  onProgress?(progress: ImportProgress): void;
  signal?: AbortSignal;
}

type Survey = Exclude<Awaited<ReturnType<typeof surveyFile>>, Refusal>;

async function match(
  importing: Importing,
  { statusChunks, reports }: Survey,
  report: (fraction: number) => void,
) {
  await importStatuses(importing, statusChunks);
  await importEntries(importing, reports, report);
  if (statusChunks.length > 0)
    for (const [account, lines] of await batchesNowExplained(importing.gateway))
      await book(importing, account, lines);
  await reportAllMissing(importing, reports);
}

async function digestOf(file: StoredFile): Promise<string> {
  const hash = createHash("sha256");
  for await (const piece of file.open()) hash.update(piece);
  return hash.digest("hex");
}

async function countsOf({ store, id: realm }: Gateway, file: string): Promise<FileNotes["counts"]> {
  const { bankLine: lines } = store.db;
  const counts: Record<string, number> = {};
  for (let gte: bigint | undefined = 0n; gte !== undefined; await setImmediate()) {
    const next: { sequence: bigint } | null = await lines.findFirst({
      where: { realm, file, sequence: { gte } },
      orderBy: { sequence: "asc" },
      skip: LINES_A_COUNT,
      select: { sequence: true },
    });
    const where = { realm, file, sequence: { gte, lt: next?.sequence } };
    for (const { outcome, _count: count } of await lines.groupBy({ by: ["outcome"], where, _count: true }))
      counts[outcome] = (counts[outcome] ?? 0) + count;
    gte = next?.sequence;
  }
  return counts;
}

async function runImport(
  gateway: Gateway,
  file: StoredFile,
  spool: Spool,
  options: ImportOptions,
): Promise<Imported | Refusal> {
  const { uploadedBy, onProgress, signal } = options;
  const report = (stage: ImportProgress["stage"]) => (fraction: number) => {
    if (signal?.aborted) stopAt(refuse("unavailable", "shutting_down", "The server is stopping"));
    onProgress?.({ stage, fraction });
  };
  if (file.size > MAX_FILE_BYTES) return refuse("invalid", FILE_TOO_LARGE.code, FILE_TOO_LARGE.message);
  const digest = await digestOf(file);
  const where = { realm_digest: { realm: gateway.id, digest } };
  const earlier = await gateway.store.db.bankFile.findUnique({ where });
  const before = earlier && (JSON.parse(earlier.notes) as FileNotes);
  // From the bank itself, a file settles what it could not when a person uploaded it.
  const isVouchedFor = uploadedBy === undefined && Boolean(earlier?.uploadedBy);
  const again = before && !isVouchedFor && { ...before, digest, isNew: false };
  if (again && again.passedOver === 0) return again;
  const survey = await surveyFile(
    gateway,
    { ...file, digest, isUploaded: uploadedBy !== undefined },
    spool,
    report("checking"),
  );
  if (isRefusal(survey)) return survey;
  const { format, warnings, passedOver } = survey;
  // An account that was passed over may have been registered since.
  if (again && again.passedOver <= passedOver) return again;

  const firstAdmin = await gateway.read(
    ({ people }) => [...people.values()].find((person) => hasRole(person, "admin"))?.id,
  );
  const news = { file: digest, uploadedBy, owner: uploadedBy ?? firstAdmin ?? "" };
  const tally = { known: 0, accepted: 0 };
  const claimed = new Set<string>();
  if (survey.reports.length > 0) await indexAwaitedDebits(gateway, report("indexing"));
  await match(
    { gateway, news, tally, claimed, warn: (message) => warnings.push(message) },
    survey,
    report("matching"),
  );
  if (claimed.size > 0)
    warnings.push(
      `Payments in it whose outcome is not known: ${claimed.size}. An uploaded file does not settle them. Admins see what it says under Unknown outcomes`,
    );

  const name = file.name.slice(0, 200).toWellFormed();
  const notes = { name, warnings, counts: await countsOf(gateway, digest), passedOver, ...tally };
  const attachment = attach(gateway.crypto, newSalt(), JSON.stringify(notes));
  const finished = await gateway.submit({
    command: { kind: "bank.file", ...news, format, passedOver, notes: attachment.digest },
    attachments: contentsOf(attachment),
  });
  if (isRefusal(finished) && finished.code !== NOTHING_NEW) return finished;
  return { ...notes, digest, isNew: !isRefusal(finished) };
}

/** Brings a statement, notification or status report into the log. What is already there is passed over. */
export async function importBankFile(gateway: Gateway, file: StoredFile, options: ImportOptions = {}) {
  try {
    return await withScratchFile(gateway, (handle) => runImport(gateway, file, spoolIn(handle), options));
  } catch (error) {
    if (error instanceof Stopped) return error.refusal;
    throw error;
  }
}
