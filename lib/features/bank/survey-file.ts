import type { Gateway } from "../../engine/gateway";
import { takingTurns } from "../../engine/in-turns";
import { quoted } from "../../formats/file-problems";
import { inspectList } from "../../formats/inspect";
import type { MessageRecord } from "../../formats/iso20022/read-message";
import type { Status } from "../../formats/iso20022/statuses";
import { NOT_FROM_BANK, readBankFile, type StoredFile } from "../../formats/read-bank-file";
import type { Entry, StatementEnd } from "../../formats/statements/entry";
import { refuse, type ExplainedReason } from "../../kernel/refusal";
import { accountFinder } from "./account-finder";
import { marksOf, reportOf } from "./bookings/marks";
import type { Placing } from "./bookings/place-entries";
import type { Sighted } from "./bookings/sightings";
import { batchesCitedBy } from "./cited-ids";
import { knownTo } from "./known-payments";
import type { Spool } from "./scratch-file";
import { sealParts, type Transaction } from "./seal-lines";
import { citationsOf, splitEntry } from "./split-entry";

/** Enough to make each query worth asking, and few enough that proposals never wait long behind a commit. */
export const LINES_AT_ONCE = 400;

/** What one statement says of one account. Its entries' transactions wait on disk, some at a time. */
export interface Surveyed extends Sighted {
  account: string;
  end: StatementEnd;
  chunks: (() => Promise<Transaction[][]>)[];
}

const unreadable = (problems: ExplainedReason[]) =>
  refuse(
    "invalid",
    problems[0]!.code,
    problems
      .slice(0, 10)
      .map(({ message }) => message)
      .join("\n"),
  );

const notFromBank = (what: string) =>
  refuse(
    "invalid",
    "wrong_format",
    `${what}, not a statement (camt.052, camt.053, camt.054, MT940 or BAI2) or a pain.002 status report`,
  );

async function explainStray(file: StoredFile, { message }: ExplainedReason) {
  const { kind, problems } = await inspectList(file.open());
  if (problems[0]?.code === "wrong_format") return unreadable(problems);
  return notFromBank(kind === "unknown" ? message : `${message} that lists ${kind}`);
}

/** Reads a file through, once, without acting on it, so that a damaged one changes nothing. */
export async function surveyFile(
  gateway: Gateway,
  file: StoredFile & { digest: string; isUploaded: boolean },
  spool: Spool,
  onProgress: (fraction: number) => void,
) {
  const [accountOf, { tag }] = [await accountFinder(gateway), await gateway.sealer()];
  const today = new Date(gateway.now()).toISOString().slice(0, 10);
  const reports: Surveyed[] = [];
  const statusChunks: (() => Promise<Status[]>)[] = [];
  const open = new Map<string, { waiting: Entry[]; entries: Placing[]; chunks: Surveyed["chunks"] }>();
  const strangers = new Set<string>();
  let statuses: Status[] = [];
  let [count, passedOver, isPassedOver] = [0, 0, false];
  // Ids that follow each other keep the database's writes together.
  const idPrefix = tag(`bookings of ${file.digest}`).slice(0, 24);
  const positions = new WeakMap<Entry, number>();

  const openFor = (account: string) =>
    open.get(account) ?? open.set(account, { waiting: [], entries: [], chunks: [] }).get(account)!;

  async function seal(account: string) {
    const { waiting, entries, chunks } = openFor(account);
    if (waiting.length === 0) return;
    const known = await knownTo(
      gateway,
      account,
      waiting.flatMap(citationsOf).flat(),
      waiting.flatMap(batchesCitedBy),
    );
    const sealed = waiting.splice(0).map((entry) => {
      const lines = sealParts(tag, entry, splitEntry(entry, known), today);
      const booking = idPrefix + positions.get(entry)!.toString(16).padStart(8, "0");
      entries.push({ booking, marks: marksOf(tag, entry, lines) });
      return lines;
    });
    chunks.push(await spool(sealed));
  }

  async function endStatement(end: StatementEnd) {
    const { account: written, currency } = end.statement;
    const named = accountOf(written, currency);
    if (named) openFor(named);
    if (isPassedOver || open.size === 0) {
      passedOver++;
      const number = quoted(written.iban ?? written.number ?? "");
      if (strangers.size < 20) strangers.add(currency ? `${number} in ${currency}` : number);
    }
    for (const [account, { entries, chunks }] of open) {
      await seal(account);
      reports.push({ account, end, report: reportOf(tag, file, end), entries, chunks });
    }
    open.clear();
    isPassedOver = false;
  }

  function take(record: MessageRecord): Promise<unknown> | undefined {
    if (record.type === "statement") return endStatement(record);
    if (record.type === "status") return statuses.push(record) >= LINES_AT_ONCE ? spoolStatuses() : undefined;
    if (record.type !== "entry" || !record.isBooked) return undefined;
    positions.set(record, count++);
    const account = accountOf(record.statement.account, record.amount.slice(-3), record.statement.currency);
    isPassedOver ||= account === undefined;
    return account && openFor(account).waiting.push(record) >= LINES_AT_ONCE ? seal(account) : undefined;
  }

  async function spoolStatuses() {
    if (statuses.length > 0) statusChunks.push(await spool(statuses));
    statuses = [];
  }

  const giveWay = takingTurns();
  const { kind, problems, warnings } = await readBankFile(file, async (records, bytesRead) => {
    for (const record of records) await take(record);
    onProgress(bytesRead / file.size);
    await giveWay();
  });
  await spoolStatuses();
  if (kind === "pain.001") return notFromBank("This is a pain.001 payment run");
  if (problems[0]?.code === NOT_FROM_BANK) return explainStray(file, problems[0]);
  if (problems.length > 0) return unreadable(problems);
  const unknown = `No single account of this realm has the number ${[...strangers].join(" or ")}`;
  if (passedOver > 0 && reports.length + statusChunks.length === 0)
    return refuse("invalid", "account_unknown", `${unknown}. Register the account first`);
  const skipped = passedOver > 0 ? [`${unknown}, so its entries were passed over`] : [];
  return {
    ...{ format: kind!, reports, statusChunks, passedOver },
    warnings: [...skipped, ...warnings.map(({ message }) => message)],
  };
}
