import { newSalt } from "../../adapters/keys/salt";
import type { Entry, Statement, StatementEnd } from "../../formats/iso20022/entries";
import { canBeInFiles, wasNotPaid } from "../../kernel/bank/executions";
import { attach, contentsOf } from "../../kernel/crypto/attachment";
import { awaitedWithin, forgetAwaited, matchAwaited } from "./awaited-debits";
import { executionsAmong, executionsInFiles } from "./executions";
import { confirmReceived, filedUnder, logNews, type Importing } from "./importing";
import { nameReversed } from "./reversed-credits";
import { bookingTagger, isReturned, sealParts, type SealedLine } from "./seal-lines";
import { batchesCitedBy, idsCitedBy, splitEntry, type Known } from "./split-entry";

/** Enough to make each query worth asking, and few enough that proposals never wait long behind a commit. */
const LINES_AT_ONCE = 600;

async function knownTo({ gateway }: Importing, entries: Entry[]): Promise<(account: string) => Known> {
  const filed = await filedUnder(gateway, entries.flatMap(batchesCitedBy));
  const cited = entries.flatMap(({ details }) => details.flatMap(idsCitedBy));
  const executions = await executionsInFiles(gateway, [...cited, ...[...filed.values()].flat()]);
  return (account) => {
    const withId = (id: string) => {
      const execution = executions.get(id);
      // A debit on another account says nothing about an outcome that is still open.
      if (!execution || (execution.account !== account && gateway.peek().intents.has(id))) return undefined;
      return {
        id,
        amount: execution.amount,
        isDebited: !!execution.debits,
        hasFailed: wasNotPaid(execution),
      };
    };
    const isFromHere = (id: string) => executions.get(id)?.account === account;
    return { withId, sentUnder: (id) => (filed.get(id) ?? []).filter(isFromHere).map((own) => withId(own)!) };
  };
}

async function nameUncited({ gateway }: Importing, lines: SealedLine[]): Promise<void> {
  const uncited = lines.filter(
    ({ line }) => line.direction === "DBIT" && !line.intent && !line.isReturn && line.counterparty,
  );
  const debits = uncited.map(
    ({ account, line: { amount, counterparty, day }, text: { reference = "" } }) => ({
      account,
      amount,
      day,
      creditor: counterparty!,
      reference,
    }),
  );
  const intents = await matchAwaited(
    gateway,
    debits,
    new Set(lines.flatMap(({ line }) => line.intent ?? [])),
  );
  for (const [position, { line }] of uncited.entries()) line.intent = intents[position];
}

async function book(importing: Importing, lines: SealedLine[]): Promise<void> {
  const { gateway, news, tally } = importing;
  await nameUncited(importing, lines);
  await nameReversed(gateway, lines);
  await confirmReceived(
    importing,
    lines.flatMap(({ line }) => line.intent ?? []),
  );
  tally.known += await logNews(importing, lines, (some) => {
    const texts = some.map(({ text }) => attach(gateway.crypto, newSalt(), JSON.stringify(text)));
    const { account } = some[0]!;
    return {
      command: {
        kind: "bank.book",
        ...news,
        account,
        lines: some.map(({ line }) => line),
        texts: texts.map(({ digest }) => digest),
      },
      attachments: contentsOf(...texts),
    };
  });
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
  const awaited = await awaitedWithin(gateway, account, first.day ?? from, day);
  for (let start = 0; start < awaited.length; start += LINES_AT_ONCE) {
    const executions = [...(await executionsAmong(gateway, awaited.slice(start, start + LINES_AT_ONCE)))];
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

/** Takes the records of a camt.053 or camt.054 file as they are read. */
export async function entryImporter(
  importing: Importing,
  isStatement: boolean,
  accountOf: (statement: Statement) => string | undefined,
) {
  const { gateway } = importing;
  const { tag } = await gateway.sealer();
  const bookingOf = bookingTagger(tag);
  const today = new Date(gateway.now()).toISOString().slice(0, 10);
  const daysByAccount = new Map<string, [from: string, to: string]>();
  let waiting: Entry[] = [];

  async function flush(account: string) {
    const entries = waiting;
    waiting = [];
    const known = (await knownTo(importing, entries))(account);
    const lines = entries.flatMap((entry) =>
      sealParts(tag, entry, splitEntry(entry, known), { account, booking: bookingOf(entry, account), today }),
    );
    for (let start = 0; start < lines.length; start += LINES_AT_ONCE)
      await book(importing, lines.slice(start, start + LINES_AT_ONCE));
  }

  // A credit can be refunded, so it must never count twice. It is taken from the statement alone.
  const counts = (entry: Entry) =>
    entry.isBooked &&
    (isStatement ||
      entry.direction === "DBIT" ||
      [undefined, ...entry.details].some((detail) => isReturned(entry, detail)));

  return {
    async take(record: Entry | StatementEnd) {
      const account = accountOf(record.statement);
      if (account === undefined) return;
      if (record.type === "entry") {
        if (counts(record) && waiting.push(record) >= LINES_AT_ONCE) await flush(account);
        return;
      }
      await flush(account);
      const { from, to, statement } = record;
      if (!isStatement || statement.isPartial || !from || !to) return;
      const days = [from, to, ...(daysByAccount.get(account) ?? [])].sort();
      daysByAccount.set(account, [days[0]!, days.at(-1)!]);
    },
    async finish() {
      for (const [account, days] of daysByAccount) await reportMissing(importing, account, ...days);
    },
  };
}
