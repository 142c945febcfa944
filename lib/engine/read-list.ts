import { once } from "node:events";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import pLimit from "p-limit";
import { packageRoot } from "../adapters/store/package-root";
import { syntaxAt } from "../formats/syntax";
import type { InvoiceOptions } from "../formats/tables/invoice-list";
import { LIST_READERS, type ListKind } from "../formats/tables/list-readers";

/** A few hundred rows are read in less time than a thread takes to start. A workbook's size says nothing of its rows. */
const MAX_BYTES_IN_PLACE = 16 * 1024;
const oneAtATime = pLimit(1);

type Read<Kind extends ListKind> = Awaited<ReturnType<(typeof LIST_READERS)[Kind]>>;

/** Reads a list of payees or invoices without keeping other requests waiting. */
export async function readList<Kind extends ListKind>(
  kind: Kind,
  file: Uint8Array,
  options: InvoiceOptions = {},
) {
  if (file.length <= MAX_BYTES_IN_PLACE && syntaxAt(file) !== "zip")
    return (await LIST_READERS[kind]([file], options)) as Read<Kind>;
  return oneAtATime(async () => {
    const workerData = { kind, file, options };
    const worker = new Worker(join(packageRoot, "dist/list-reader.worker.js"), { workerData });
    return (await once(worker, "message"))[0] as Read<Kind>;
  });
}
