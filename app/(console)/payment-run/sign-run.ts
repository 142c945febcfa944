import { refuse, type Refusal } from "@/lib/kernel/refusal";
import type { PaymentRun } from "@/lib/sdk/bank-wire";
import type { AgentFile } from "@/lib/sdk/files";
import { signingAs } from "@/lib/sdk/keys";
import { SIGNED_TYPES } from "@/lib/sdk/request-types";
import { portablePrimitives } from "@/lib/verify/portable-primitives";

/** Signs a run as a batch with the key in an agent's file, which never leaves the browser. */
export async function signRun(
  run: PaymentRun,
  agentFile: File,
  suppliedBy: string,
): Promise<{ request: string; lines: string } | Refusal> {
  const lines = JSON.stringify(run.lines);
  try {
    const { agent, aud, key, grant, model } = JSON.parse(await agentFile.text()) as AgentFile;
    const claims = {
      jti: run.key,
      grant,
      model,
      suppliedBy,
      lines: portablePrimitives.digest(lines),
      case: { summary: `Imported from ${run.key}` },
    };
    return { lines, request: await signingAs(agent, aud, key)(SIGNED_TYPES.batch, claims) };
  } catch {
    // The cause could quote the file, and the file holds a private key.
    return refuse("invalid", "invalid_agent_file", "This is not an agent’s file with its key", "agent");
  }
}
