import type { Address } from "@/lib/kernel/catalogue/bank-account";
import type { PayeeTerms } from "@/lib/kernel/payees/payee-terms";

export const VERIFIED_BY: Record<PayeeTerms["verification"], string> = {
  unverified: "Not verified",
  call_back: "Call-back",
  bank_letter: "Letter from their bank",
  name_check: "The bank’s name check",
  test_payment: "Test payment",
};

export const VERIFICATION_OPTIONS = Object.entries(VERIFIED_BY).map(([value, label]) => ({ value, label }));

export const addressText = ({ street, building, postCode, town, region, country }: Address) =>
  [[street, building], [postCode, town], [region], [country]]
    .map((parts) => parts.filter(Boolean).join(" "))
    .filter(Boolean)
    .join(", ");
