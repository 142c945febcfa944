import type { Projector } from "../../engine/projector";
import { isEntry } from "../../kernel/all-commands";

export const projectDesk: Projector = ({ entry }, { realm, writes }) => {
  const at = { realm, entry: entry.index };
  if (isEntry(entry, "intent.propose") || isEntry(entry, "token.mint") || isEntry(entry, "intent.resume")) {
    if (entry.outcome.status !== "authorized") return;
    const rules = entry.outcome.obligations?.flatMap(({ kind, code }) => (kind === "flag" ? [code] : []));
    if (rules?.length)
      writes.insert("Flag", { ...at, intent: entry.intent!, rules: JSON.stringify(rules), verdict: "open" });
  } else if (isEntry(entry, "flag.review")) {
    const { intent, verdict } = entry.command;
    writes.update("Flag", [{ intent }], { verdict });
  } else if (isEntry(entry, "intent.vote") || isEntry(entry, "batch.vote")) {
    const { command, outcome, time } = entry;
    writes.insert("Vote", {
      ...at,
      time,
      subject: command.kind === "batch.vote" ? command.batch : command.subject.id,
      person: command.signature.person,
      decision: command.decision,
      holds: JSON.stringify(outcome.holds),
      waitedMs: outcome.waitedMs,
    });
  } else if (isEntry(entry, "batch.submit")) {
    const { command, outcome, time } = entry;
    const data = { ...at, id: command.id, time, agent: command.agent, size: outcome.size };
    writes.insert("Batch", data);
  }
};
