import { parentPort } from "node:worker_threads";
import { firstBadIn, type SignatureBatch } from "../../verify/signatures";
import { nodePrimitives } from "./node-primitives";

parentPort!.on("message", (batch: SignatureBatch) =>
  parentPort!.postMessage(firstBadIn(nodePrimitives, batch)),
);
