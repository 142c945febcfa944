import { record } from "../kernel/realm-log";
import { checkAttachments, noteErasure } from "./attachments";
import type { Audit, Verifier } from "./audit";
import type { ReadLine } from "./bundle";
import { decideAgain } from "./decide-again";
import { unpacked } from "./packed-map";
import { invalid, type Finding } from "./report";
import { foundingKey } from "./trust";
import { followTime } from "./witnessed-time";

function checkFounding({ crypto, trust }: Verifier, { realmLog }: Audit): Finding | undefined {
  const { genesis, foundingLogKey } = realmLog.state.identity!;
  if (genesis !== trust.genesis)
    return invalid("checkpoint", 0, "wrong_genesis", "The first entry is not the pinned one");
  if (foundingLogKey.x === foundingKey(crypto, trust).x) return undefined;
  return invalid(
    "checkpoint",
    0,
    "wrong_log_key",
    "The realm was founded with another log key than the pinned one",
  );
}

function step(verifier: Verifier, audit: Audit, line: ReadLine, hash: Uint8Array): Finding | undefined {
  const { crypto, policy } = verifier;
  const { realmLog } = audit;
  const { entry, objects } = line;
  const context = { crypto, policy, history: unpacked(audit.history), objects, time: entry.time };
  const fault = decideAgain(realmLog, line, context) ?? checkAttachments(crypto, audit, line);
  if (fault) return fault;
  record(realmLog, line, context, hash);
  verifier.observer?.hear(line, realmLog.state);
  if (entry.type === "attachments.erased") noteErasure(audit, realmLog.state.evidence.erasures.at(-1)!);
  return (
    followTime(verifier, audit, line, hash) ??
    (entry.index === 0 ? checkFounding(verifier, audit) : undefined)
  );
}

/** Checks one entry against all before it. After a finding the audit is of no further use. */
export function replay(
  verifier: Verifier,
  audit: Audit,
  line: ReadLine,
  hash: Uint8Array,
): Finding | undefined {
  try {
    return step(verifier, audit, line, hash);
  } catch (error) {
    // The gateway refuses a command that it cannot decide, so no honest log holds one.
    return invalid(
      "decisions",
      line.entry.index,
      "undecidable",
      `The entry cannot be decided: ${(error as Error).message}`,
    );
  }
}
