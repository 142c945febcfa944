import anyAscii from "any-ascii";

/** What each set of characters leaves out: the EPC's basic Latin set (EPC217-08), and SIX's BasicText-CH. */
const OUTSIDE = {
  sepa: /[^A-Za-z0-9/?:().,'+ -]/gu,
  swiss: /[^ -\]_-{}~´÷£àáâäçèéêëìíîïñòóôöùúûüýßÀÁÂÄÇÈÉÊËÌÍÎÏÒÓÔÖÙÚÛÜÑ]/gu,
};

export type CharacterSet = keyof typeof OUTSIDE;

const STAND_INS: Record<string, string> = {
  ...{ "&": "+", _: "-", "~": "-", "=": "-", '"': "'", "`": "'", ";": ",", "\\": "/", "|": "/", "@": "(at)" },
  ...{ "<": "(", "[": "(", "{": "(", ">": ")", "]": ")", "}": ")" },
};

/** Text in the characters that a bank takes. Each other one becomes its nearest, and a full stop if it has none. */
export function inCharacters(set: CharacterSet | undefined, text: string): string {
  if (!set) return text;
  const outside = OUTSIDE[set];
  return text
    .normalize("NFC")
    .replace(outside, anyAscii)
    .replace(outside, (mark) => STAND_INS[mark] ?? ".")
    .trim();
}
