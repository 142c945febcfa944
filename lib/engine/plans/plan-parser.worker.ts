import { parentPort } from "node:worker_threads";
import { PAY_INVOICES_DUE } from "../../formats/plans/examples";
import { lowerLibrary, lowerPlan } from "../../formats/plans/lower/file";

// The first parse compiles the parser, which should not count against anybody's deadline.
lowerPlan(PAY_INVOICES_DUE);

parentPort!.on("message", ({ kind, source }: { kind: "plan" | "library"; source: string }) =>
  parentPort!.postMessage(kind === "plan" ? lowerPlan(source) : lowerLibrary(source)),
);
parentPort!.postMessage("ready");
