import type { Entry, StatementEnd } from "../../../formats/statements/entry";
import { foldText } from "../../../kernel/catalogue/sealed-action";
import type { Tagger } from "../../../kernel/crypto/tag";
import { isRecall, type Transaction } from "../seal-lines";

/** One transaction of a booking that has several. */
export interface Item {
  amount: string;
  id?: string | undefined;
  party?: string | undefined;
}

/** What an entry is recognised by in another file. Whatever came from the bank's text is a keyed tag. */
export interface Marks extends Item {
  day: string;
  direction: string;
  /** The bank's own reference. */
  reference?: string | undefined;
  name?: string | undefined;
  /** Its id is an intent's. Any other id was chosen by a stranger, and another may choose the same. */
  isOurs?: true | undefined;
  /** All of its words, which only the same kind of file repeats. */
  text?: string | undefined;
  /** The first two parts of its ISO transaction code. */
  family?: string | undefined;
  /** The bank says or shows that it is the total of several transactions. */
  isBatch?: true | undefined;
  items?: Item[] | undefined;
  /** Those of its debits that take a credit back, each as its amount and what says which credit. */
  recalls?: string[] | undefined;
}

/** One statement, notification or report. */
export interface Report {
  /** Each kind tells of a booking once, and several kinds tell of the same one. */
  kind: string;
  isInterim?: boolean;
  /** A person brought it, and may have written it. */
  isUploaded?: true | undefined;
  /** The message that holds it, and its own id. */
  message?: string;
  id?: string;
  page?: number;
  opening?: string | undefined;
  closing?: string | undefined;
}

/** Enough to tell apart the bookings of one day that have one amount. */
const short = (tag: string | undefined) => tag?.slice(0, 12);
const markOf = (tag: Tagger, text: string | undefined) => (text ? short(tag(text)) : undefined);

/** Formats cut a name at different lengths. In doubt two debits differ, and two credits do not. */
const NAME_LENGTH = { DBIT: 16, CRDT: 8 };

export function itemOf(tag: Tagger, { line, text }: Transaction): Item {
  const id = short(line.intent) ?? markOf(tag, text.endToEndId?.toLowerCase());
  return { amount: line.amount, id, party: short(line.counterparty) };
}

/** The marks that a booking's lines give, whether they have just been read or were logged long ago. */
export function marksOfLines(tag: Tagger, amount: string, lines: Transaction[]): Marks {
  const { line, text } = lines[0]!;
  const isSingle = lines.length === 1;
  const { id, party } = isSingle ? itemOf(tag, lines[0]!) : ({} as Partial<Item>);
  return {
    day: line.day,
    direction: line.direction,
    amount,
    reference: markOf(tag, text.bankReference),
    id,
    party,
    name:
      isSingle && text.name
        ? markOf(tag, foldText(text.name).slice(0, NAME_LENGTH[line.direction]))
        : undefined,
    isOurs: isSingle && line.intent ? true : undefined,
    text: undefined,
    family: /^[A-Z]{4}\/[A-Z]{4}(?=\/)/.exec(text.code ?? "")?.[0],
    isBatch: isSingle ? undefined : true,
    items: isSingle
      ? undefined
      : lines.map((one) => itemOf(tag, one)).filter((item) => item.id ?? item.party),
  };
}

export function marksOf(tag: Tagger, entry: Entry, lines: Transaction[]): Marks {
  const marks = marksOfLines(tag, entry.amount, lines);
  const words = entry.details.map(({ endToEndId, reference, mandateId, creditor }) =>
    [endToEndId, reference, mandateId, creditor.name].join(""),
  );
  const batches = entry.batches.map(({ groupId, messageId }) => groupId ?? messageId);
  marks.text = markOf(
    tag,
    [
      words,
      entry.details.some(({ endToEndId, reference }) => endToEndId ?? reference) ? "" : entry.text,
      batches,
    ]
      .join()
      .replace(/\s/g, ""),
  );
  const recalls = lines.filter(isRecall);
  if (recalls.length > 0)
    marks.recalls = recalls.map(
      ({ line, text }) =>
        `${line.amount} ${short(line.counterparty) ?? markOf(tag, foldText(text.reference ?? ""))}`,
    );
  if (entry.details.length > 1 || (batches.length > 0 && !marks.id && !marks.party)) marks.isBatch = true;
  return marks;
}

export function reportOf(
  tag: Tagger,
  file: { digest: string; isUploaded: boolean },
  { statement, opening, closing }: StatementEnd,
): Report {
  const { format, isInterim, message, id, page } = statement;
  return {
    kind: isInterim ? `${format} interim` : format,
    isInterim,
    isUploaded: file.isUploaded || undefined,
    message: `${short(file.digest)} ${message}`,
    id: markOf(tag, id),
    page: Number(page) || 1,
    opening,
    closing,
  };
}
