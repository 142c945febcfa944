import { proposeBatchAs } from "../lib/demo/batches";
import { seededRandom } from "../lib/demo/random";
import { sampleAccount } from "../lib/demo/set-up";
import { readPaymentRun } from "../lib/features/batches/payment-run";
import { previewPayeeImport } from "../lib/features/payees/payee-import";
import { inspect } from "../lib/formats/inspect";
import { writeTransfers } from "../lib/formats/iso20022/write-transfers";
import { formatMoney } from "../lib/kernel/money/money";
import { orThrow } from "../lib/kernel/refusal";
import { DIALECTS, withDatabase } from "./databases";
import { round, type Row } from "./measure";
import { openWorkload, type Workload } from "./workload";

const SIZES = [500, 5000];

const supplier = (number: number) => ({
  name: `Imported Supplier ${number}`,
  account: sampleAccount(1_000_000 + number),
});

async function timed<T>(work: () => Promise<T>): Promise<[milliseconds: number, result: T]> {
  const started = performance.now();
  const result = await work();
  return [round(performance.now() - started), result];
}

export function payeeFileOf(records: number): Buffer {
  const rows = Array.from({ length: records }, (_unused, number) => supplier(number));
  return Buffer.from(["Name;IBAN", ...rows.map(({ name, account }) => `${name};${account.iban}`)].join("\n"));
}

async function importPayees({ gateway, cast }: Workload, records: number): Promise<Row> {
  const file = payeeFileOf(records);
  const request = { file, verification: "bank_letter", groups: ["suppliers"] };
  const [readOnlyMs] = await timed(() => inspect(() => [file]));
  const [previewMs, preview] = await timed(() => previewPayeeImport(gateway, cast.caller("ada"), request));
  const { draft, problems } = orThrow(preview);
  if (!draft) throw new Error(problems[0]?.message);
  const [commitMs] = await timed(async () => {
    for (const admin of cast.admins) orThrow(await cast.signDraft(admin, draft));
  });
  return { file: "payees", records, readOnlyMs, previewMs, commitMs };
}

export function runFileOf(records: number): Buffer {
  const random = seededRandom("run");
  const payments = Array.from({ length: records }, (_unused, number) => ({
    id: `E2E-${number}`,
    debtor: { name: "Main", account: sampleAccount(1) },
    creditor: supplier(random.below(records)),
    amount: formatMoney({ minor: BigInt(1 + Math.floor(random.logNormal(40_000, 1))), currency: "EUR" }),
    reference: `INV-${number}`,
    executeOn: "2027-01-04",
  }));
  return Buffer.from(
    writeTransfers({ version: "pain.001.001.09", messageId: "RUN", createdAtMs: 0, payments }),
  );
}

async function importRun({ gateway, agent }: Workload, records: number): Promise<Row> {
  const file = runFileOf(records);
  const [readOnlyMs] = await timed(() => inspect(() => [file]));
  const [previewMs, { lines, problems }] = await timed(() =>
    readPaymentRun(gateway, file, { undated: true }),
  );
  if (problems[0]) throw new Error(problems[0].message);
  const [commitMs] = await timed(async () => orThrow(await proposeBatchAs(gateway, agent, lines)));
  return { file: "pain.001", records, readOnlyMs, previewMs, commitMs };
}

/** A list of payees signed by two, then a payment run to them proposed as a batch, beside only reading each file. */
export async function benchImports(): Promise<Row[]> {
  const rows: Row[] = [];
  for (const database of DIALECTS)
    for (const records of SIZES)
      await withDatabase(database, async (folder, url) => {
        const workload = await openWorkload(folder, url);
        try {
          for (const step of [importPayees, importRun])
            rows.push({ database, ...(await step(workload, records)) });
        } finally {
          await workload.close();
        }
      });
  return rows;
}
