import type { Projector } from "../../engine/projector";
import type { Entry } from "../../kernel/all-commands";

/** Nearly all of a log. They are found by reading it, so an unattended payment writes no row here. */
export const COMMON_TYPES = new Set(["intent.decided", "token.spent", "intent.settled", "log.witnessed"]);

/** Who signed an entry, or else who asked for it. */
export function personOfEntry({ command }: Entry): string | undefined {
  const { signature, person, by } = command as {
    signature?: { person?: string };
    person?: string;
    by?: string;
  };
  return signature?.person ?? person ?? by;
}

export const projectLandmarks: Projector = ({ entry }, { realm, writes }) => {
  if (!COMMON_TYPES.has(entry.type))
    writes.insert("Landmark", { realm, entry: entry.index, type: entry.type, person: personOfEntry(entry) });
};
