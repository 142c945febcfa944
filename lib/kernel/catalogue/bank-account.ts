import {
  countrySpecs,
  friendlyFormatIBAN,
  isValidBIC,
  validateIBAN,
  ValidationErrorsIBAN as IbanError,
} from "ibantools";
import { z } from "zod";
import { emailSchema, textSchema } from "./names";

/** Drops the spaces, hyphens and invisible marks that come with typing and pasting, and raises the case. */
export function compactIdentifier(typed: string): string {
  return typed
    .normalize("NFKC")
    .replace(/[\s.\p{Pd}\p{Cf}]/gu, "")
    .replace(/[a-z]+/g, (letters) => letters.toUpperCase());
}

const identifier = z.string().max(100, "Too long for a bank identifier").overwrite(compactIdentifier);

function ibanFault(iban: string): string | undefined {
  const { valid, errorCodes } = validateIBAN(iban);
  if (valid) return undefined;
  const country = iban.slice(0, 2);
  if (errorCodes.includes(IbanError.NoIBANProvided)) return "Enter an IBAN";
  if (errorCodes.includes(IbanError.NoIBANCountry))
    return "An IBAN starts with the code of a country that issues them, as in DE89…";
  if (errorCodes.includes(IbanError.WrongBBANLength))
    return `An IBAN from ${country} has ${countrySpecs[country]!.chars} characters, and this has ${iban.length}`;
  if (errorCodes.includes(IbanError.WrongBBANFormat))
    return `This does not have the pattern of letters and digits of an IBAN from ${country}`;
  return "The IBAN's check digits do not match: a character is mistyped";
}

export const ibanSchema = identifier
  .overwrite((iban) => iban.replace(/^IBAN:?(?=.)/, ""))
  .superRefine((iban, context) => {
    const fault = ibanFault(iban);
    if (fault) context.addIssue(fault);
  });

const bicSchema = identifier.refine(isValidBIC, "A BIC has 8 or 11 characters, as in COBADEFFXXX");

/** The ABA check: the digits, weighted 3, 7 and 1 in turn, add up to a multiple of ten. */
function hasRoutingChecksum(digits: string): boolean {
  const sum = [...digits].reduce((total, digit, place) => total + Number(digit) * [3, 7, 1][place % 3]!, 0);
  return sum > 0 && sum % 10 === 0;
}

/** An account as people type it. Parsing gives its one canonical form, and parsing that changes nothing. */
export const bankAccountSchema = z.discriminatedUnion("scheme", [
  z.strictObject({ scheme: z.literal("iban"), iban: ibanSchema, bic: bicSchema.optional() }),
  z.strictObject({
    scheme: z.literal("us"),
    routingNumber: identifier
      .regex(/^\d{9}$/, { error: "A routing number has 9 digits, leading zeros included", abort: true })
      .refine(hasRoutingChecksum, "The routing number's check digit does not match: a digit is mistyped"),
    accountNumber: identifier.regex(/^[0-9A-Z]{4,17}$/, "A US account number has 4 to 17 digits or letters"),
  }),
  z.strictObject({
    scheme: z.literal("uk"),
    sortCode: identifier.regex(/^\d{6}$/, "A sort code has 6 digits, leading zeros included"),
    accountNumber: identifier.regex(/^\d{8}$/, "A UK account number has 8 digits, leading zeros included"),
  }),
]);

export type BankAccount = z.infer<typeof bankAccountSchema>;

/** The country in which the account is held. */
export function countryOf(account: BankAccount): string {
  if (account.scheme === "iban") return account.iban.slice(0, 2);
  return account.scheme === "us" ? "US" : "GB";
}

/** The whole number, grouped as its bank prints it. */
export function displayAccount(account: BankAccount): string {
  switch (account.scheme) {
    case "iban":
      return friendlyFormatIBAN(account.iban)!;
    case "us":
      return `Routing ${account.routingNumber}, account ${account.accountNumber}`;
    case "uk":
      return `Sort code ${account.sortCode.replace(/\B(?=(\d\d)+$)/g, "-")}, account ${account.accountNumber}`;
  }
}

/** With the BIC, for whoever must check every detail. */
export function describeAccount(account: BankAccount): string {
  return `${displayAccount(account)}${account.scheme === "iban" && account.bic ? `, BIC ${account.bic}` : ""}`;
}

/** Equal for two spellings of one account: the BIC is left out, and a GB IBAN is its sort code and number. */
export function accountKey(account: BankAccount): string {
  switch (account.scheme) {
    case "iban":
      return account.iban.startsWith("GB") ? `uk:${account.iban.slice(8)}` : `iban:${account.iban}`;
    case "us":
      return `us:${account.routingNumber}${account.accountNumber}`;
    case "uk":
      return `uk:${account.sortCode}${account.accountNumber}`;
  }
}

/** One line of text. Control characters are refused because a payment file cannot carry them. */
function line(maxLength: number) {
  return z
    .string()
    .overwrite((text) => text.normalize("NFC").replace(/\s+/g, " ").trim())
    .pipe(
      textSchema(maxLength)
        .min(1, "Cannot be empty")
        .regex(/^[^\p{Cc}\uFFFE\uFFFF]*$/u, "Cannot hold control characters"),
    );
}

/** A structured address, with the lengths of ISO 20022's PostalAddress. Town and country are its minimum. */
export const addressSchema = z.strictObject({
  street: line(70).optional(),
  building: line(16).optional(),
  postCode: line(16).optional(),
  town: line(35),
  region: line(35).optional(),
  country: identifier.refine(
    (code) => Object.hasOwn(countrySpecs, code),
    "Use a two-letter country code, as in DE",
  ),
});

export type Address = z.infer<typeof addressSchema>;

export const payeeDetailsSchema = z.strictObject({
  name: line(140),
  account: bankAccountSchema,
  address: addressSchema.optional(),
  /** The only address at which an agent can mail the payee. */
  email: emailSchema.optional(),
});

export type PayeeDetails = z.infer<typeof payeeDetailsSchema>;
