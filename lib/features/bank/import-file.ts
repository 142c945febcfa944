import { newSalt } from "../../adapters/keys/salt";
import type { Gateway } from "../../engine/gateway";
import { readMessage } from "../../formats/iso20022/read-message";
import { NOTHING_NEW } from "../../kernel/bank/bank-file";
import { attach, contentsOf } from "../../kernel/crypto/attachment";
import { hasRole } from "../../kernel/lookup";
import { isRefusal, refuse, type Refusal } from "../../kernel/refusal";
import { indexAwaitedDebits } from "./awaited-debits";
import { entryImporter } from "./import-entries";
import { statusImporter } from "./import-statuses";
import { stopAt, Stopped, type Importing } from "./importing";
import type { FileNotes } from "./line-text";
import { surveyFile, unreadable, type StoredFile } from "./survey-file";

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
  file: StoredFile,
  survey: Survey,
  report: (fraction: number) => void,
) {
  const statuses = statusImporter(importing);
  const entries = await entryImporter(importing, survey.format === "camt.053", ({ account }) =>
    survey.accountOf(account),
  );
  const { problems } = await readMessage(file.open(), async (records, bytesRead) => {
    for (const record of records) {
      if (record.type === "status") await statuses.take(record);
      else if (record.type !== "transfer") await entries.take(record);
    }
    report(bytesRead / file.size);
  });
  if (problems.length > 0) stopAt(unreadable(problems));
  await statuses.finish();
  await entries.finish();
}

async function countsOf({ store, id: realm }: Gateway, file: string): Promise<FileNotes["counts"]> {
  const groups = await store.db.bankLine.groupBy({ by: ["outcome"], where: { realm, file }, _count: true });
  return Object.fromEntries(groups.map(({ outcome, _count: count }) => [outcome, count]));
}

async function runImport(
  gateway: Gateway,
  file: StoredFile,
  options: ImportOptions,
): Promise<Imported | Refusal> {
  const { uploadedBy, onProgress, signal } = options;
  const report = (stage: ImportProgress["stage"]) => (fraction: number) => {
    if (signal?.aborted) stopAt(refuse("unavailable", "shutting_down", "The server is stopping"));
    onProgress?.({ stage, fraction });
  };
  const survey = await surveyFile(gateway, file, report("checking"));
  if (isRefusal(survey)) return survey;
  const { digest, format, warnings, passedOver } = survey;
  const where = { realm_digest: { realm: gateway.id, digest } };
  const earlier = await gateway.store.db.bankFile.findUnique({ where });
  const before = earlier && (JSON.parse(earlier.notes) as FileNotes);
  // From the bank itself, a file settles what it could not when a person uploaded it.
  const isVouchedFor = uploadedBy === undefined && Boolean(earlier?.uploadedBy);
  // An account that was passed over may have been registered since.
  if (before && before.passedOver <= passedOver && !isVouchedFor) return { ...before, digest, isNew: false };

  const firstAdmin = await gateway.read(
    ({ people }) => [...people.values()].find((person) => hasRole(person, "admin"))?.id,
  );
  const news = { file: digest, uploadedBy, owner: uploadedBy ?? firstAdmin ?? "" };
  const tally = { known: 0, accepted: 0 };
  const claimed = new Set<string>();
  if (format !== "pain.002") await indexAwaitedDebits(gateway, report("indexing"));
  await match(
    { gateway, news, tally, claimed, warn: (message) => warnings.push(message) },
    file,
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
    return await runImport(gateway, file, options);
  } catch (error) {
    if (error instanceof Stopped) return error.refusal;
    throw error;
  }
}
