import { compactIdentifier } from "../../kernel/catalogue/bank-account";
import { formatMoney } from "../../kernel/money/money";
import { givenReference, writtenAmount } from "../iso20022/fields";
import { detailWith, type Direction, type EntryDetail } from "./entry";
import { collapsed } from "./read-lines";

// SWIFT leaves field 86 free. Banks give it one of two structures, or none.

type Said = Partial<Record<string, string>>;

/** The values that follow each keyword of `pattern`, which captures it. What comes before the first is under "". */
function byKeyword(text: string, pattern: RegExp): Said {
  const [before, ...rest] = text.split(pattern);
  const said: Said = { "": before };
  for (let at = 0; at < rest.length; at += 2) said[rest[at]!] ??= rest[at + 1];
  return said;
}

/** The German banks' codes for a transfer or direct debit that came back. */
const GERMAN_RETURN = /^(108|109|159|181|184)/;

/** `166?00GUTSCHRIFT?20EREF+…?31DE…?32Name`, as in Germany, Austria and much of central Europe. */
function numbered(text: string): Said {
  const fields = byKeyword(text, /\?(\d\d)/);
  const purpose = Object.entries(fields).flatMap(([number, part]) =>
    /^(2\d|6[0-3])$/.test(number) ? part : [],
  );
  const sepa = byKeyword(purpose.join(""), /(EREF|KREF|MREF|CRED|DEBT|COAM|OAMT|SVWZ|ABWA|ABWE|IBAN|BIC)\+/);
  return {
    EREF: sepa.EREF?.replace(/MTLG:.*/, ""),
    MARF: sepa.MREF,
    PREF: sepa.KREF?.replace(/MTLG:.*/, ""),
    REMI: collapsed(sepa.SVWZ) ?? collapsed(sepa[""]) ?? fields["00"],
    NAME: (fields["32"] ?? "") + (fields["33"] ?? ""),
    IBAN: fields["38"] ?? fields["31"] ?? sepa.IBAN,
    RTRN: GERMAN_RETURN.test(text) ? "" : undefined,
  };
}

const SLASHED =
  /\/(EREF|PREF|KREF|NAME|IBAN|BIC|REMI|CNTP|RTRN|BENM|ORDP|TRTP|MARF|CSID|ISDT|PURP|ADDR|ULT[BCD]|OCMT|CHGS|EXCH|TRCD|SVCL|ACCW)\//;

/** `/EREF/…/NAME/…/REMI/…`, as in the Netherlands and Belgium. */
function slashed(text: string): Said {
  const said = byKeyword(text, SLASHED);
  const [account, , name] = said.CNTP?.split("/") ?? [];
  const value = (written: string | undefined) => written?.replace(/\/{1,3}$/, "");
  return {
    EREF: value(said.EREF),
    MARF: value(said.MARF),
    PREF: value(said.PREF ?? said.KREF),
    REMI: value(said.REMI?.replace(/^(USTD\/\/|STRD\/\w*\/)/, "")),
    NAME: value(said.NAME) ?? name,
    IBAN: value(said.IBAN) ?? account,
    RTRN: value(said.RTRN),
  };
}

/** SWIFT's own keywords, in field 61 or 86: `/OCMT/EUR70,` is what was ordered, and `/CHGS/EUR3,` the charges. */
function amountAfter(keyword: "OCMT" | "CHGS", text: string): string | undefined {
  const [, currency, decimal] =
    /^([A-Z]{3})(\d{1,20},\d{0,8})/.exec(text.split(`/${keyword}/`)[1] ?? "") ?? [];
  const amount = decimal && writtenAmount(decimal.replace(",", "."), currency);
  return typeof amount === "object" ? formatMoney(amount) : undefined;
}

/** A line can end in the one space between two words. More than one is padding. */
const unpadded = (line: string) => (/ {2}$/.test(line) ? line.trimEnd() : line);

function saidIn(lines: string[]): Said {
  // Both structures break their lines wherever they are full.
  const joined = lines.map(unpadded).join("");
  if (/^\d{3}\?\d\d/.test(joined)) return numbered(joined);
  return SLASHED.test(joined) ? slashed(joined) : { REMI: lines.join(" ") };
}

/** The transaction that field 86 describes. `ownReference` and `supplement` are from field 61. */
export function detailIn(
  lines: string[],
  direction: Direction,
  ownReference = "",
  supplement = "",
): EntryDetail {
  const { EREF, PREF, MARF, REMI, NAME, IBAN, RTRN } = saidIn(lines);
  const whole = lines.join("").replace(/\?\d\d/g, "");
  const charge = amountAfter("CHGS", supplement + whole);
  const number = compactIdentifier(IBAN ?? (/^[A-Z]{2}\d\d\w{11,30}\s*$/.test(supplement) ? supplement : ""));
  const account = /^[A-Z]{2}\d\d/.test(number) ? { iban: number } : { number: number || undefined };
  return detailWith(
    direction,
    { name: collapsed(NAME), account },
    {
      endToEndId: givenReference(collapsed(EREF)),
      groupId: givenReference(collapsed(PREF)),
      mandateId: collapsed(MARF),
      instructedAmount: amountAfter("OCMT", supplement + whole),
      charges: charge ? [{ amount: charge }] : undefined,
      reference: collapsed(REMI),
      remarks: [ownReference, supplement, whole],
      isReturn: RTRN !== undefined,
      returnReason: RTRN?.match(/^\w{4}/)?.[0],
    },
  );
}
