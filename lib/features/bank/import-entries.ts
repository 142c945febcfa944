import { canBeInFiles, wasNotPaid } from "../../kernel/bank/executions";
import { contentsOf } from "../../kernel/crypto/attachment";
import { groupBy } from "../../kernel/group-by";
import { awaitedWithin, forgetAwaited, matchAwaited } from "./awaited-debits";
import { newLinesOf } from "./bookings/new-lines";
import { placeReports } from "./bookings/sightings";
import { executionsAmong } from "./executions";
import { attachText, confirmReceived, logNews, type Importing } from "./importing";
import { nameReversed } from "./reversed-credits";
import type { SealedLine, Transaction } from "./seal-lines";
import { LINES_AT_ONCE, type Surveyed } from "./survey-file";

const intentsOf = (lines: Transaction[]) => lines.flatMap(({ line }) => line.intent ?? []);

async function nameUncited({ gateway }: Importing, account: string, lines: SealedLine[]): Promise<void> {
  const uncited = lines.filter(
    ({ line }) => line.direction === "DBIT" && !line.intent && !line.isReturn && line.counterparty,
  );
  const debits = uncited.map(({ line: { amount, counterparty, day }, text: { reference = "" } }) => ({
    account,
    amount,
    day,
    creditor: counterparty!,
    reference,
  }));
  const intents = await matchAwaited(gateway, debits, new Set(intentsOf(lines)));
  for (const [position, { line }] of uncited.entries()) line.intent = intents[position];
}

/** Resolves to how many of the lines told nothing new. */
export async function book(importing: Importing, account: string, all: SealedLine[]): Promise<number> {
  const { gateway, news } = importing;
  let known = 0;
  for (let start = 0; start < all.length; start += LINES_AT_ONCE) {
    const lines = all.slice(start, start + LINES_AT_ONCE);
    await nameUncited(importing, account, lines);
    await nameReversed(gateway, account, lines);
    await confirmReceived(importing, intentsOf(lines));
    known += await logNews(importing, lines, (some) => {
      const written = some.map(({ text }) => text);
      const isApart = gateway.peek().rules >= 2;
      const attached = (isApart ? written : [written]).map((text) => attachText(importing, text));
      const texts = isApart ? attached.map(({ digest }) => digest) : attached[0]!.digest;
      return {
        command: { kind: "bank.book", ...news, account, lines: some.map(({ line }) => line), texts },
        attachments: contentsOf(...attached),
      };
    });
  }
  return known;
}

/** Reports what should have been on a statement and is not, and stops awaiting what has been settled. */
async function reportMissing(
  importing: Importing,
  account: string,
  from: string,
  day: string,
): Promise<void> {
  const { gateway, news } = importing;
  // Banks issue no statement for a day without bookings, which is just how a day of unpaid orders looks.
  const { _min: first } = await gateway.store.db.bankLine.aggregate({
    where: { realm: gateway.id, account, day: { lt: from } },
    _min: { day: true },
  });
  for await (const awaited of awaitedWithin(gateway, account, first.day ?? from, day, LINES_AT_ONCE)) {
    const executions = [...(await executionsAmong(gateway, awaited))];
    const settled = executions.filter(
      ([, execution]) =>
        execution.debits || wasNotPaid(execution) || !canBeInFiles(gateway.peek(), execution),
    );
    const done = new Set(settled.map(([id]) => id));
    const missing = executions.flatMap(([id]) => (done.has(id) || gateway.peek().intents.has(id) ? [] : id));
    await forgetAwaited(gateway, [...done]);
    await logNews(importing, missing, (intents) => ({
      command: { kind: "bank.miss", ...news, account, day, intents },
    }));
  }
}

/** Logs what the entries of a file's statements, notifications and reports add to what is known. */
export async function importEntries(
  importing: Importing,
  reports: Surveyed[],
  onProgress: (fraction: number) => void,
) {
  const { gateway, tally } = importing;
  for (const [account, own] of groupBy(reports, ({ account }) => account))
    await placeReports(gateway, account, own);
  const total = reports.reduce((sum, { entries }) => sum + entries.length, 0);
  let done = 0;
  for (const { account, entries, chunks } of reports) {
    let start = 0;
    for (const fetch of chunks) {
      const chunk = await fetch();
      const read = chunk.flat();
      // A booking that is known from an upload still settles its intent when the bank itself delivers it.
      await confirmReceived(importing, intentsOf(read));
      const lines = await newLinesOf(gateway, entries.slice(start, (start += chunk.length)), chunk);
      tally.known += read.length - lines.length + (await book(importing, account, lines));
      onProgress((done += chunk.length) / total);
    }
  }
}

/** Only a whole statement in its account's own currency can show that a payment is missing. */
export async function reportAllMissing(importing: Importing, reports: Surveyed[]): Promise<void> {
  const { accounts } = importing.gateway.peek();
  const whole = reports.filter(({ account, end: { statement, from, to } }) => {
    const { isInterim, isPartial, currency } = statement;
    return (
      !isInterim && !isPartial && from && to && (!currency || currency === accounts.get(account)!.currency)
    );
  });
  for (const [account, own] of groupBy(whole, ({ account }) => account)) {
    const days = own.flatMap(({ end }) => [end.from!, end.to!]).sort();
    await reportMissing(importing, account, days[0]!, days.at(-1)!);
  }
}
