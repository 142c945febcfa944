import { isRefusal } from "@/lib/kernel/refusal";
import { portablePrimitives } from "@/lib/verify/portable-primitives";
import type { Report } from "@/lib/verify/report";
import { parseTrust } from "@/lib/verify/trust";
import type { Job } from "../jobs";
import { checkLive } from "./check-live";
import { answer, verifyStream } from "./verify-stream";
import { checkerAt, serveSignatures } from "./web-signatures";

async function run(job: Job, signatures: MessagePort): Promise<Report> {
  const trust = parseTrust(portablePrimitives, job.trust);
  if (isRefusal(trust)) throw new Error(`The pinned keys are not a trust.json. ${trust.message}`);
  const pinned = { crypto: portablePrimitives, trust, checkBatch: checkerAt(signatures) };
  if (job.kind === "live") return checkLive(pinned, job);
  return (await verifyStream(pinned, job.file.stream(), { latest: job.latest })).report;
}

// This script runs twice, with a channel between: one worker has the job, and the other checks its signatures.
addEventListener("message", ({ data, ports }: MessageEvent<Job | "signatures">) => {
  if (data === "signatures") return serveSignatures(ports[0]!);
  run(data, ports[0]!).then(
    (report) => answer({ state: "done", report }),
    ({ message }: Error) => answer({ state: "failed", message }),
  );
});
