import { readEntries } from "../../adapters/store/entries";
import type { Entry } from "../../kernel/all-commands";
import { leafHash } from "../../kernel/tlog/merkle";
import type { StoredLog } from "./tiles";

/** One JSON event a line, for a SIEM. It holds no attachment, so no name or free text leaves this way. */
export async function* feedText(
  { store, id, crypto }: StoredLog,
  after: number,
  size: number,
): AsyncGenerator<string> {
  for await (const page of readEntries(store.db, id, after, size)) {
    const events = page.map(({ leaf }) => {
      const { index, time, type, intent, command, outcome } = JSON.parse(leaf) as Entry;
      const hash = crypto.toBase64(leafHash(crypto, leaf), "base64");
      return {
        realm: id,
        index,
        next: index + 1,
        time: new Date(time).toISOString(),
        type,
        intent,
        hash,
        command,
        outcome,
      };
    });
    yield events.map((event) => `${JSON.stringify(event)}\n`).join("");
  }
}
