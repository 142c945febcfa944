import { newSalt } from "../../../adapters/keys/salt";
import { readEntriesAt, readEntry } from "../../../adapters/store/entries";
import type { Gateway } from "../../../engine/gateway";
import type { Projector } from "../../../engine/projector";
import { linesApartIn } from "../../../formats/entries/data-subject";
import { isEntry, type Entry } from "../../../kernel/all-commands";
import { LINES_PER_ENTRY } from "../../../kernel/bank/bank-file";
import { attach, attachedText, contentsOf } from "../../../kernel/crypto/attachment";
import { isRefusal, type Refusal } from "../../../kernel/refusal";
import type { LineText } from "../../bank/line-text";
import { searchOfLine } from "../../bank/projection";

/** The entries of statements whose lines have since been given an attachment each. */
export async function splitStatements({ store: { db }, id: realm }: Gateway): Promise<Set<number>> {
  const rows = await db.landmark.findMany({ where: { realm, type: "bank.texts_split" } });
  const splits = await readEntriesAt(
    db,
    realm,
    rows.map(({ entry }) => Number(entry)),
  );
  return new Set(splits.map(({ leaf }) => (JSON.parse(leaf) as Entry<"bank.split">).command.entry));
}

/** Gives each line of these entries an attachment of its own, unless it has one. */
export async function splitEach(gateway: Gateway, indexes: number[]): Promise<Refusal | undefined> {
  const done = await splitStatements(gateway);
  for (const index of indexes.filter((each) => !done.has(each))) {
    const { leaf, attachments = {} } = (await readEntry(gateway.store.db, gateway.id, index))!;
    const { lines } = (JSON.parse(leaf) as Entry<"bank.book">).command;
    const [content] = Object.values(attachments);
    if (content === undefined) continue;
    const written = JSON.parse(attachedText(content)) as LineText[];
    const texts = lines.map((_line, at) =>
      attach(gateway.crypto, newSalt(), JSON.stringify(written[at] ?? {})),
    );
    const logged = await gateway.submit({
      command: {
        kind: "bank.split",
        entry: index,
        lines: lines.map(({ amount, intent }) => ({ amount, intent })),
        texts: texts.map(({ digest }) => digest),
      },
      attachments: contentsOf(...texts),
    });
    if (isRefusal(logged)) return logged;
  }
  return undefined;
}

export const projectSplitTexts: Projector = ({ entry, attachments }, { realm, writes }) => {
  if (!isEntry(entry, "bank.split")) return;
  for (const [position, { digest, amount }] of linesApartIn(entry).entries()) {
    const content = attachments?.[digest];
    const text = content === undefined ? "{}" : attachedText(content);
    writes.update("BankLine", [{ realm, sequence: entry.command.entry * LINES_PER_ENTRY + position }], {
      text,
      search: searchOfLine(amount, JSON.parse(text) as LineText),
    });
  }
};
