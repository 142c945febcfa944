import type { Projector } from "../../engine/projector";
import { trippedBy } from "../../kernel/agents/breaker";
import { isEntry } from "../../kernel/all-commands";
import { notify } from "./notify";

/** Faults that have an entry. Those that have none are raised through `alerts`. */
export const notifyOfFaults: Projector = ({ entry }, projecting) => {
  if (entry.type === "log.diverged") {
    notify(projecting, entry, {
      topic: "alerts",
      type: entry.type,
      title: "Nothing is being authorized: a witness has seen entries that this log lacks",
      lines: ["Bring back the database that holds them, or have two admins start a successor log."],
      path: "/log/witnesses",
      data: { entry: entry.index },
    });
  }
  const agent = trippedBy(entry);
  if (agent) {
    notify(projecting, entry, {
      topic: "alerts",
      type: "breaker.tripped",
      title: `The agent ${agent} is frozen, because its breaker tripped`,
      lines: ["Look at what it asked for. It stays frozen until two admins lift the freeze."],
      path: `/agents/${agent}`,
      data: { agent, entry: entry.index },
    });
  }
  if (isEntry(entry, "intent.settle") && entry.outcome.status === "unknown" && !entry.outcome.late) {
    const { intent: id } = entry.command;
    notify(projecting, entry, {
      topic: "alerts",
      type: "outcome.unknown",
      title: `It is not known whether intent ${id} was carried out`,
      lines: ["It counts against its limits until a look-up, a bank statement or two admins resolve it."],
      path: `/intents/${id}`,
      data: { id },
    });
  }
};
