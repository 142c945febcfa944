import { newSalt } from "../../adapters/keys/salt";
import type { Gateway, Submission } from "../../engine/gateway";
import { settle } from "../../engine/settle";
import { isNews, LINES_THAT_FIT, NOTHING_NEW, type BankFileInfo } from "../../kernel/bank/bank-file";
import { attach } from "../../kernel/crypto/attachment";
import { isRefusal, type Refusal } from "../../kernel/refusal";
import type { LineText } from "./line-text";

/** One file on its way into the log. */
export interface Importing {
  gateway: Gateway;
  news: BankFileInfo;
  tally: { known: number; accepted: number };
  /** The intents with an open outcome that an uploaded file names. */
  claimed: Set<string>;
  warn(message: string): void;
}

/** Ends an import from inside the reader. What has been logged stays, and importing again carries on. */
export class Stopped extends Error {
  constructor(readonly refusal: Refusal) {
    super(refusal.message);
  }
}

/** Each line's text is an attachment of its own, so that one can be erased while the others stay. */
export const attachText = ({ gateway }: Importing, text: LineText | LineText[]) =>
  attach(gateway.crypto, newSalt(), JSON.stringify(text));

export function stopAt(refusal: Refusal | undefined): void {
  if (refusal) throw new Stopped(refusal);
}

/** An order that the bank speaks of has reached it, which ends any doubt about its outcome. Anybody can write a file. */
export async function confirmReceived({ gateway, news, claimed }: Importing, ids: string[]): Promise<void> {
  const open = [...new Set(ids)].filter((id) => gateway.peek().intents.has(id));
  if (news.uploadedBy !== undefined) return open.forEach((id) => claimed.add(id));
  const settled = await Promise.all(
    open.map((id) => settle(gateway, id, { status: "executed", code: "bank_confirmed" })),
  );
  stopAt(settled.filter(isRefusal).find(({ refused }) => refused === "unavailable"));
}

type NewsSubmission = Submission<"bank.book" | "bank.status" | "bank.miss">;

/** Logs items a few to an entry, in order and in one commit. Resolves to how many told nothing new. */
export async function logNews<Item>(
  { gateway, tally }: Importing,
  items: Item[],
  submissionOf: (some: Item[]) => NewsSubmission,
): Promise<number> {
  const submitted = [];
  for (let start = 0; start < items.length; start += LINES_THAT_FIT)
    submitted.push(gateway.submit(submissionOf(items.slice(start, start + LINES_THAT_FIT))));
  let known = items.length;
  for (const result of await Promise.all(submitted)) {
    if (isRefusal(result) && result.code !== NOTHING_NEW) throw new Stopped(result);
    for (const verdict of isRefusal(result) ? [] : result.entry.outcome.verdicts) {
      if (isNews(verdict)) known--;
      if (verdict.settlement === "accepted") tally.accepted++;
    }
  }
  return known;
}
