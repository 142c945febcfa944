import { parentPort, workerData } from "node:worker_threads";
import { LIST_READERS, type ListKind } from "../formats/tables/list-readers";

const { kind, file, options } = workerData as { kind: ListKind; file: Uint8Array; options: object };
parentPort!.postMessage(await LIST_READERS[kind]([file], options));
