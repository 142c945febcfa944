import {
  createReadStream,
  createWriteStream,
  mkdirSync,
  readFileSync,
  renameSync,
  statSync,
  utimesSync,
} from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { setTimeout } from "node:timers/promises";
import type { Db } from "../lib/adapters/store/store";
import { sampleAccount } from "../lib/demo/set-up";
import { openDependencies } from "../lib/engine/data-folder";
import { bankFolderOf } from "../lib/features/bank/iso20022-connector";
import type { FileNotes } from "../lib/features/bank/line-text";
import { readMessage } from "../lib/formats/iso20022/read-message";
import { bookingMarkup, writeStatement } from "../lib/formats/iso20022/write-statement";
import { calendarSchema } from "../lib/kernel/calendar/calendar";
import { formatMoney } from "../lib/kernel/money/money";
import { orThrow } from "../lib/kernel/refusal";
import { DIALECTS, withDatabase, type Dialect } from "./databases";
import { CONNECTIONS } from "./http";
import { sendLoad } from "./load";
import { round, type Row } from "./measure";
import { startServer } from "./served";
import { openWorkload } from "./workload";

const MEGABYTES = [10, 100];

/** About a tenth of the statement's debits. The rest have no authority, and each raises an exception. */
const PAYMENTS_PER_MEGABYTE = 200;

export async function* statementOf(db: Db, megabytes: number) {
  const day = new Date().toISOString().slice(0, 10);
  const frame = { id: "BENCH", createdAtMs: 0, account: sampleAccount(1), from: day, to: day };
  const [head, tail] = writeStatement({ ...frame, openingBalance: "0.00 EUR", bookings: [] }).split(
    /(?=<\/Stmt>)/,
  );
  const paid = await db.intent.findMany({
    where: { status: "executed" },
    select: { id: true, amountMinor: true },
    take: megabytes * PAYMENTS_PER_MEGABYTE,
  });
  yield head!;
  for (let number = 0, bytes = 0; bytes < megabytes * 1e6; number++) {
    const own = number % 10 === 0 ? paid.pop() : undefined;
    const counterparty = { name: `Example Creditor ${number}`, account: sampleAccount(5_000_000 + number) };
    const markup = bookingMarkup({
      amount: formatMoney({ minor: own?.amountMinor ?? BigInt(100 + number), currency: "EUR" }),
      direction: "DBIT",
      bookedOn: day,
      bankReference: `BANK-${number}`,
      code: "PMNT/ICDT/ESCT",
      transactions: [
        own
          ? { endToEndId: own.id }
          : { endToEndId: `OTHER-${number}`, counterparty, reference: `Invoice ${number}` },
      ],
    })!;
    bytes += markup.length;
    yield markup;
  }
  yield tail!;
}

/** Leaves a realm with payments and an ISO 20022 connector, and resolves to the connector's inbox. */
async function prepare(folder: string, url: string, payments: number): Promise<string> {
  const { gateway, cast, envelopes, close } = await openWorkload(folder, url);
  const calendar = calendarSchema.parse({ timeZone: "UTC" });
  orThrow(
    await cast.change({
      kind: "connector.set",
      connector: { type: "iso20022", id: "bank", version: "pain.001.001.09", calendar },
    }),
  );
  await close();
  const server = await startServer(folder, url);
  await sendLoad(envelopes(payments), { ports: [server.port], connections: CONNECTIONS }).finally(
    server.stop,
  );
  return join(bankFolderOf(gateway, "bank"), "inbox");
}

function measure(database: Dialect, megabytes: number): Promise<Row> {
  return withDatabase(database, async (folder, url) => {
    const inbox = await prepare(folder, url, megabytes * PAYMENTS_PER_MEGABYTE);
    const { store } = await openDependencies(folder, url);
    const file = join(folder, "statement.xml");
    await pipeline(statementOf(store.db, megabytes), createWriteStream(file));
    const fileMegabytes = round(statSync(file).size / 1e6);
    const readAt = performance.now();
    await readMessage(createReadStream(file), () => undefined);
    const readOnlySeconds = round((performance.now() - readAt) / 1000);

    const server = await startServer(folder, url);
    try {
      mkdirSync(inbox, { recursive: true });
      utimesSync(file, 0, 0);
      const importAt = performance.now();
      renameSync(file, join(inbox, "statement.xml"));
      while ((await store.db.bankFile.count()) === 0) await setTimeout(250);
      const importSeconds = round((performance.now() - importAt) / 1000);
      const peakKilobytes = /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${server.pid}/status`, "utf8"))![1];
      const { counts } = JSON.parse((await store.db.bankFile.findFirstOrThrow()).notes) as FileNotes;
      const serverPeakMegabytes = round((Number(peakKilobytes) * 1024) / 1e6);
      return { database, fileMegabytes, ...counts, readOnlySeconds, importSeconds, serverPeakMegabytes };
    } finally {
      await server.stop();
      await store.close();
    }
  });
}

/** A statement through a served realm's inbox at two sizes, beside only reading it. Memory is read from Linux's /proc. */
export async function benchStatement(): Promise<Row[]> {
  const rows: Row[] = [];
  for (const database of DIALECTS)
    for (const megabytes of MEGABYTES) rows.push(await measure(database, megabytes));
  return rows;
}
