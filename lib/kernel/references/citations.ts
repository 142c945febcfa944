import type { History, HistoryValue } from "../history";
import { sharePrefix, type SealedNumber } from "./sealed-number";

/** One intent that cites a number. */
export interface Citation extends Pick<SealedNumber, "prefix" | "mention"> {
  intent: string;
  agent: string;
  /** `committed` from its token on, unless it certainly fails. */
  stage: "waiting" | "committed" | "turnedDown";
  /** What it pays of `bill`. Without a bill, all that it pays beyond any, since the bill may yet be imported. */
  amount: string;
  bill?: string | undefined;
  /** The ledger's amount for the bill already allows for it. */
  isSeen?: true | undefined;
  /** That amount fell by more than payments explain, so a credit note may have been taken for this one. */
  isUnclear?: true | undefined;
}

/** What the ledger last said of a bill. */
export interface Bill extends Pick<SealedNumber, "prefix" | "exact"> {
  tag: string;
  listed: string;
  /** A later import left it out. */
  isClosed?: true | undefined;
  importedBy: string[];
}

/** All that history holds under one core of a number: the payments that cite it, and the bills that bear it. */
export interface NumberMemo {
  citations: Citation[];
  bills?: Bill[] | undefined;
}

const NOTHING: NumberMemo = { citations: [] };

export const numberKey = ({ core }: Pick<SealedNumber, "core">) => `number ${core}`;

export const memoOf = (history: Pick<History, "get">, number: Pick<SealedNumber, "core">) =>
  (history.get(numberKey(number)) as NumberMemo | undefined) ?? NOTHING;

export const noteMemo = (history: History, number: Pick<SealedNumber, "core">, memo: NumberMemo) =>
  history.set(numberKey(number), memo as unknown as HistoryValue);

/** Two references that both only mention a number, such as a contract's, are not about the same thing. */
export const isRepeatOf = (number: Pick<SealedNumber, "prefix" | "mention">, earlier: Citation) =>
  sharePrefix(number, earlier) && !(number.mention && earlier.mention);
