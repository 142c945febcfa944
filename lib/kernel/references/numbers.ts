// What this file returns is tagged and logged, and the verifier works it out again. A change to it, even to a
// list of words, needs a new version of the rules.

/** A document number in a reference. */
export interface CitedNumber {
  /** What follows the prefix, in `spellingOf`'s form. */
  core: string;
  /** Undefined for a bare number that is long enough to stand for itself under any prefix. */
  prefix: string | undefined;
  /** The reference is about this number, and does not merely mention it. */
  isMain: boolean;
}

export const MAX_NUMBERS = 40;

const wordsIn = (text: string) => new Set(text.split(" "));
const INVOICE_WORDS = wordsIn(
  "INVOICE INVOICES BILL BILLS RECHNUNG RECHNUNGEN RECHNUNGSNR RECHNUNGSNUMMER FACTURE FACTURES FACTURA FATTURA FACTUUR FAKTURA",
);
const INVOICE_PREFIXES = wordsIn("INV RE RG");
const LIST_WORDS = wordsIn(", ; + & AND UND ET");
const FILLERS = wordsIn(
  "NO NR NUMBER PAYMENT PAY FOR OF THE YOUR OUR REMINDER OVERDUE COPY AGAIN RESENT URGENT ZAHLUNG MAHNUNG RAPPEL",
);
const DISCOUNT =
  /(?:\b(?:LESS|MINUS|ABZGL\.?)\s*\d+(?:[.,]\d+)?\s*%(?:\s*(?:DISCOUNT|SKONTO))?|\b\d+(?:[.,]\d+)?\s*%\s*(?:DISCOUNT|SKONTO))/g;
/** Figures that name no document: a percentage, an amount, a date or an ordinal. */
const FIGURE =
  /\d[\d.,]*\s*%|\d[\d.,]*[.,]\d\d(?=\s*(?:[A-Z]{3}\b|\p{Sc}))|\d\d?[./]\d\d?[./]\d{4}(?![\d./-])|\d(?:ST|ND|RD|TH)\b/u;
const TOKEN = new RegExp(`(${FIGURE.source})|[,;+&]|[^\\s,;+&()[\\]:]+`, "gu");
const YEAR = /^(19|20)\d\d$/;

const upper = (text: string) =>
  text
    .normalize("NFKD")
    .toUpperCase()
    .replace(/[\p{M}\p{Default_Ignorable_Code_Point}]/gu, "");
const runsIn = (text: string): string[] => text.match(/\p{N}+|\p{L}+/gu) ?? [];
const isDigits = (run: string | undefined) => run !== undefined && /^\p{N}/u.test(run);

const spell = (runs: string[]) =>
  runs
    .map((run, at) =>
      isDigits(run) ? (isDigits(runs[at - 1]) ? "." : "") + run.replace(/^0+(?=.)/, "") : run,
    )
    .join("");

/** A number without its case, punctuation and leading zeros. It keeps the groups of digits apart: 1-12 is not 11-2. */
export const spellingOf = (text: string) => spell(runsIn(upper(text)));

/** Whether dropping the punctuation would run two groups of digits together. */
export const hasDigitGroups = (text: string) => spellingOf(text).includes(".");

interface Found {
  /** The letters before the digits, in the same word or else in the one before. */
  letters: string;
  isDetached: boolean;
  /** The words from the first digit on. There are several in `RF18 5390 0754`. */
  words: string[][];
  /** It is called an invoice. */
  isLabelled: boolean;
}

function numberOf({ letters, words, isLabelled }: Found, isMain: boolean): CitedNumber {
  const runs = words.flat();
  const core = spell(runs);
  if (letters.length > 10) return { core: letters + core, prefix: "", isMain };
  if (letters) return { core, prefix: letters, isMain };
  return { core, prefix: runs.join("").length >= 3 ? undefined : isLabelled ? "INV" : "", isMain };
}

/** The numbers in a reference, its words less those that say nothing, and whether any word is not part of a number. */
function scan(text: string) {
  const found: Found[] = [];
  const wording: string[] = [];
  let plainWords = 0;
  let before: { word?: string; number?: Found; isLabelled?: boolean } = {};
  for (const [token, figure] of upper(text).replace(DISCOUNT, " ").matchAll(TOKEN)) {
    if (LIST_WORDS.has(token)) {
      before = { isLabelled: before.number?.isLabelled };
      continue;
    }
    const runs = runsIn(token);
    while (runs.at(-1) === "REMINDER" && runs.some(isDigits)) runs.pop();
    const isLabel = INVOICE_WORDS.has(runs[0] ?? "");
    if (runs.every((run) => FILLERS.has(run) || INVOICE_WORDS.has(run))) {
      if (runs.length > 0) before = { isLabelled: isLabel || before.isLabelled };
      continue;
    }
    if (isLabel) runs.splice(0, 1, ...(isDigits(runs[1]) ? ["INV"] : []));
    wording.push(...runs);
    const first = runs.findIndex(isDigits);
    if (figure || first < 0) {
      plainWords++;
      before = {
        word: figure ? undefined : runs.join(""),
        isLabelled: before.word ? false : before.isLabelled,
      };
    } else if (first === 0 && before.number) before.number.words.push(runs);
    else {
      const isDetached = first === 0 && before.word !== undefined;
      const letters = isDetached ? before.word! : runs.slice(0, first).join("");
      // "Invoice January 2027" has no number, but "Invoice AB 2027" has.
      const isNext = before.word === undefined || (isDetached && letters.length < 3);
      const isLabelled = isLabel || INVOICE_PREFIXES.has(letters) || (isNext && before.isLabelled === true);
      const number = { letters, isDetached, words: [runs.slice(first)], isLabelled };
      plainWords -= Number(isDetached);
      found.push(number);
      before = { number };
    }
  }
  return { found, wording, hasWords: plainWords > 0 };
}

const isYear = ({ words }: Found) => words.flat().length === 1 && YEAR.test(words[0]![0]!);

/** Each word of a number that has spaces, since `4711 4712` may as well be two. */
const partsOf = (number: Found): Found[] =>
  number.words.length === 1
    ? []
    : number.words
        .map((word, at) => ({ ...number, letters: at === 0 ? number.letters : "", words: [word] }))
        .filter((part) => !isYear(part) && (part.letters !== "" || part.words[0]!.join("").length >= 3));

/** `2027-0042` as `20270042`. As a mention, it does not make `2027/1-12` a repeat of `2027/11-2`. */
function runTogether(number: Found): Found[] {
  const runs = number.words.flat();
  const isDated = runs.length > 1 && runs.every(isDigits) && YEAR.test(runs[0]!);
  return isDated ? [{ ...number, words: [[runs.join("")]] }] : [];
}

/**
 * The numbers that a reference cites, the main ones first. Those are the ones that it calls invoices, or all of
 * them if it is nothing but a list. Otherwise its whole wording is the main one, so that a customer number or a
 * year that every payment repeats makes no two of them alike.
 */
export function numbersIn(text: string): CitedNumber[] {
  const { found, wording, hasWords } = scan(text);
  const isAlone = !hasWords && found.length === 1;
  const real = found.filter((number) => isAlone || !isYear(number) || (number.letters && !number.isDetached));
  const labelled = real.filter(({ isLabelled }) => isLabelled);
  const isList =
    !hasWords && real.length === found.length && new Set(real.map(({ letters }) => letters)).size === 1;
  const main = labelled.length > 0 ? labelled : isList ? real : [];
  // Beside an invoice's number, "customer 4711" is no second invoice.
  const others = real.filter(
    (number) => !main.includes(number) && !(labelled.length > 0 && number.isDetached),
  );
  const numbers = [
    ...(main.length > 0
      ? []
      : [{ core: `=${spell(wording) || spellingOf(text)}`, prefix: "", isMain: true }]),
    ...main.map((number) => numberOf(number, true)),
    ...[...others, ...[...main, ...others].flatMap(partsOf), ...main.flatMap(runTogether)].map((number) =>
      numberOf(number, false),
    ),
  ];
  return numbers
    .filter(
      (number, at) =>
        numbers.findIndex((one) => one.core === number.core && one.prefix === number.prefix) === at,
    )
    .slice(0, MAX_NUMBERS);
}
