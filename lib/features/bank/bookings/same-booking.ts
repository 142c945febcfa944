import type { Item, Marks, Report } from "./marks";

/** An entry in a report. */
export interface Sighting {
  marks: Marks;
  report: Report;
}

const agree = (one: string | undefined, other: string | undefined) => one !== undefined && one === other;
export const differ = (one: string | undefined, other: string | undefined) =>
  one !== undefined && other !== undefined && one !== other;

export const itemsOf = (marks: Marks): Item[] => marks.items ?? ((marks.id ?? marks.party) ? [marks] : []);

/** Undefined unless both name their transactions, and one has several. */
function shareAnItem(one: Marks, other: Marks): boolean | undefined {
  const [own, others] = [itemsOf(one), itemsOf(other)];
  if (!(one.items ?? other.items) || own.length === 0 || others.length === 0) return undefined;
  const named = new Set(own.flatMap(({ id, party }) => [id, party]));
  return others.some(({ id, party }) => (id && named.has(id)) || (party && named.has(party)));
}

export const isForeignDebit = ({ direction, isOurs, isBatch }: Marks) =>
  direction === "DBIT" && !isOurs && !isBatch;

function contradict(one: Marks, other: Marks): boolean {
  if (differ(one.party, other.party) || differ(one.id, other.id)) return true;
  if (agree(one.reference, other.reference) || agree(one.party, other.party)) return false;
  if (agree(one.id, other.id) && !isForeignDebit(one)) return false;
  return differ(one.name, other.name) || shareAnItem(one, other) === false;
}

const follows = (one: Report, other: Report) =>
  agree(one.opening, other.closing) && other.opening !== other.closing;

/** Whether two reports of one kind certainly hold different bookings, however alike those look. */
const areApart = (one: Report, other: Report) =>
  one.page !== other.page ||
  (one.message === other.message && one.id !== other.id) ||
  follows(one, other) !== follows(other, one);

/** Whether two entries give the same kinds of particulars, so that neither can be the other with details added. */
const sayAsMuch = (one: Marks, other: Marks) =>
  (["id", "party", "name"] as const).every((mark) => !one[mark] === !other[mark]);

/** Whether a report of the same kind repeats an entry, as when it is sent again or overlaps another. */
function isRepeated({ marks: one, report }: Sighting, { marks: other, report: earlier }: Sighting): boolean {
  if (one.day !== other.day || one.reference !== other.reference || contradict(one, other)) return false;
  if (one.reference === undefined) return one.text === other.text && !areApart(report, earlier);
  if (one.text === other.text) return true;
  // Some banks use a reference again, and then only their text tells two entries apart.
  if (isForeignDebit(one) && isForeignDebit(other) && sayAsMuch(one, other)) return false;
  return [one, other].some(({ id, party, isBatch }) => id ?? party ?? isBatch);
}

const isXml = ({ kind }: Report) => !/^(mt940|bai2)/.test(kind);

/** A statement holds every booking of its day, so one that it gives bare may be any that was notified. */
const isBareInStatement = ({ id, party, name, items }: Marks, { isInterim }: Report) =>
  !isInterim && !id && !party && !name && !items?.length;

/** Whether another kind of report can be telling of the same booking. */
function isRetold({ marks: one, report }: Sighting, { marks: other, report: earlier }: Sighting): boolean {
  if (contradict(one, other)) return false;
  const hasEvidence =
    agree(one.reference, other.reference) ||
    agree(one.id, other.id) ||
    agree(one.party, other.party) ||
    agree(one.name, other.name) ||
    shareAnItem(one, other) === true;
  // In doubt a debit counts twice, which raises an exception. A credit counts once, since it can be refunded.
  const isDoubted =
    one.direction === "DBIT" && isXml(report) && isXml(earlier) && differ(one.reference, other.reference);
  // A notification may give another day than the statement.
  if (one.day !== other.day)
    return Boolean(report.isInterim || earlier.isInterim) && hasEvidence && !isDoubted;
  if (hasEvidence || (one.isBatch && other.isBatch)) return true;
  const isDetailed =
    (isBareInStatement(one, report) && earlier.isInterim && (other.isBatch ?? other.isOurs)) ||
    (isBareInStatement(other, earlier) && report.isInterim && (one.isBatch ?? one.isOurs));
  return (!isDoubted || Boolean(isDetailed)) && !differ(one.family, other.family);
}

/** For two entries with the same direction and amount. */
export const mayBeSame = (one: Sighting, earlier: Sighting) =>
  one.report.kind === earlier.report.kind ? isRepeated(one, earlier) : isRetold(one, earlier);
