import { isSEPACountry } from "ibantools";
import { countryOf, type Address, type PayeeDetails } from "../../kernel/catalogue/bank-account";
import type { FileFault, FileProfile } from "../../kernel/catalogue/payment-file";
import { money } from "../../kernel/money/money";
import { inCharacters, type CharacterSet } from "./bank-text";
import { isQrIban, structuredReferenceOf } from "./structured-reference";

/** What of a payment decides how it is written. */
export interface Transferable {
  debtor: PayeeDetails;
  creditor: PayeeDetails;
  amount: string;
  reference: string;
}

/** They have joined since ibantools drew up its list. */
const NEWER_MEMBERS = ["AL", "MD", "ME", "MK", "RS"];
const MAX_SEPA_MINOR = 99_999_999_999n;

export const isSwiss = ({ account }: PayeeDetails) =>
  account.scheme === "iban" && /^(CH|LI)/.test(account.iban);

function isInSepa({ account }: PayeeDetails): boolean {
  const country = countryOf(account);
  return account.scheme === "iban" && (isSEPACountry(country) || NEWER_MEMBERS.includes(country));
}

/** Euros from one Swiss account to another are a domestic payment, and SEPA carries no QR reference. */
export function isSepa(
  profile: FileProfile | undefined,
  { amount, debtor, creditor }: Transferable,
): boolean {
  const isDomestic = isQrIban(creditor.account) || (profile === "swiss" && isSwiss(creditor));
  return amount.endsWith(" EUR") && isInSepa(debtor) && isInSepa(creditor) && !isDomestic;
}

/** Undefined where the bank takes any text. With no profile, SEPA's rules hold for SEPA payments alone. */
function charactersOf(profile: FileProfile | undefined, payment: Transferable): CharacterSet | undefined {
  if (profile === "iso") return undefined;
  return isSepa(profile, payment) ? "sepa" : profile;
}

function fitParty(set: CharacterSet | undefined, party: PayeeDetails): PayeeDetails {
  const fit = (text: string, length: number) => [...inCharacters(set, text)].slice(0, length).join("").trim();
  const fitAddress = ({ street, building, postCode, town, region, country }: Address) => ({
    street: street && fit(street, 70),
    building: building && fit(building, 16),
    postCode: postCode && fit(postCode, 16),
    town: fit(town, 35),
    region: region && fit(region, 35),
    country,
  });
  return {
    ...party,
    name: fit(party.name, set ? 70 : 140),
    address: party.address && fitAddress(party.address),
  };
}

/**
 * A payment with its text as the bank will get it, or why no file can carry it. A long name is cut, as every bank
 * does. A reference never is, since its end may be what the payee looks for.
 */
export function fitPayment<P extends Transferable>(
  profile: FileProfile | undefined,
  payment: P,
): P | FileFault {
  const { amount, creditor, debtor } = payment;
  if (/[\p{Cc}\uFFFE\uFFFF]/u.test(payment.reference + debtor.name + creditor.name)) return "unfit_for_file";
  const structured = structuredReferenceOf(payment.reference, creditor.account);
  if (isQrIban(creditor.account) && !(structured && /(CHF|EUR)$/.test(amount)))
    return "qr_reference_required";
  if (isSepa(profile, payment) && money(amount).minor > MAX_SEPA_MINOR) return "too_large_for_sepa";
  const { account } = debtor;
  if (profile === "swiss" && account.scheme === "iban" && !isSwiss(debtor) && !account.bic)
    return "debtor_bic_required";
  const set = charactersOf(profile, payment);
  const reference = structured?.text ?? inCharacters(set, payment.reference);
  const fitted = { ...payment, reference, debtor: fitParty(set, debtor), creditor: fitParty(set, creditor) };
  return [...reference].length > 140 || !fitted.creditor.name || !fitted.debtor.name
    ? "unfit_for_file"
    : fitted;
}
