import { parentPort } from "node:worker_threads";
import { nodePrimitives } from "./node-primitives";
import { firstBadIn, type SignatureBatch } from "../verify/signatures";

parentPort!.on("message", (batch: SignatureBatch) =>
  parentPort!.postMessage(firstBadIn(nodePrimitives, batch)),
);
