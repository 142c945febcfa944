import { sampler } from "../formats/entries/sample";
import { isEntry } from "../kernel/all-commands";
import type { Primitives } from "../kernel/crypto/primitives";
import type { Header, ReadLine } from "./bundle";
import { addFinding, incomplete, invalid, type Results } from "./report";

const counted = (count: number, noun: string) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** Keeps account of what a redacted bundle opens and withholds, so that the report can say exactly that. */
export function followRedaction(crypto: Primitives, { opened, sample }: NonNullable<Header["redacted"]>) {
  const isOpened = new Set(opened);
  const draw = sample && sampler(crypto, sample.seed, sample.size);
  const found: string[] = [];
  let [attachments, intents, signed] = [0, 0, 0];

  return {
    /** Whether the entry's attachments are withheld. `absent` is how many it lacks. */
    withholds({ entry, attachments: carried }: ReadLine, absent: number): boolean {
      const opens = isOpened.has(entry.intent ?? "");
      if (!opens) attachments += absent;
      if (!isEntry(entry, "intent.propose")) return !opens;
      const { id, source } = entry.command;
      intents++;
      draw?.offer(id);
      if (opens) found.push(id);
      if (source.kind === "envelope" && carried?.[source.envelope] !== undefined) signed++;
      return !opens;
    },
    conclude(results: Results): void {
      const closed = draw?.drawn().find((id) => !isOpened.has(id));
      if (closed)
        addFinding(
          results,
          invalid(
            "attachments",
            null,
            "wrong_sample",
            `The seed draws intent ${closed}, which is not opened`,
          ),
        );
      const message = `${counted(attachments, "attachment")} ${attachments === 1 ? "was" : "were"} withheld. The agent's signature was checked for ${signed.toLocaleString("en")} of ${counted(intents, "intent")}`;
      addFinding(results, incomplete("attachments", null, "attachments_withheld", message));
      results.withheld = { attachments, intents, signed, opened: found, sample };
      results.notes.push(
        "Checked for every entry: the decision, with its limits, rules and approvals, and the signatures of people, tokens and delegating agents.",
        "Not checked: that agents signed the other intents, or any batch or plan; that plans took the steps of their programs; and that any tag matches its text, which duplicates, bills and payees' accounts are compared by.",
      );
      if (found.length > 0)
        results.notes.push(
          `Opened: ${counted(found.length, "intent")}, whose amounts and other parameters but text match the log.`,
        );
      if (sample && !closed)
        results.notes.push(
          `The sample of up to ${sample.size} is the one that the seed ${JSON.stringify(sample.seed)} draws. Make sure that this is your seed.`,
        );
    },
  };
}

export type Redaction = ReturnType<typeof followRedaction>;
