import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { printable } from "../../formats/file-problems";
import { MAX_RUN_BYTES, RUN_ID_REUSED } from "../../formats/iso20022/transfers";
import { Agent } from "../../sdk/agent";
import type { ProcuraError } from "../../sdk/error";

interface Options {
  agent: string;
  undated?: boolean;
  json?: boolean;
}

function explainConflict(error: ProcuraError): never {
  throw error.code === "idempotency_conflict" ? new Error(RUN_ID_REUSED, { cause: error }) : error;
}

/** Proposes a pain.001 file as one batch, signed with an agent's key. The same file gives the same batch. */
export async function proposeRun(file: string, options: Options): Promise<void> {
  const agent = await Agent.fromFile(options.agent);
  // One byte past the limit is enough for the gateway to say that it is too large.
  const bytes = await buffer(createReadStream(file, { end: MAX_RUN_BYTES }));
  const { key, lines, problems, warnings } = await agent.readPaymentRun(bytes, options);
  const batch =
    problems.length > 0
      ? undefined
      : await agent
          .proposeBatch(lines, { idempotencyKey: key, summary: `Imported from ${key}` })
          .catch(explainConflict);
  if (!batch) process.exitCode = 1;
  if (options.json) return console.log(JSON.stringify({ batch, problems, warnings }));
  for (const { message } of warnings) console.log(`Warning: ${printable(message)}`);
  for (const { message } of problems) console.log(`Problem: ${printable(message)}`);
  if (!batch) return console.log("Nothing was proposed.");
  const counts = Object.entries(batch.counts).map(([status, count]) => `${count} ${status}`);
  console.log(`Batch ${batch.id}: ${counts.join(", ")}`);
}
