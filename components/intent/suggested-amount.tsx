import { TextField } from "@/components/ui/field";
import { typed } from "@/components/ui/form-data";
import { typedMoney } from "@/lib/formats/typed-money";
import { formatMoney, parseMoney } from "@/lib/kernel/money/money";
import { isRefusal, refuse, type Refusal } from "@/lib/kernel/refusal";

export function SuggestedAmount({ currency }: { currency: string }) {
  return (
    <TextField
      name="suggested"
      label={`Suggest an amount, in ${currency}`}
      hint="Optional. What the agent sends again still needs approval."
      inputMode="decimal"
      autoComplete="off"
      maxLength={30}
    />
  );
}

/** The sentence that ends the reason, and so is signed with it. Empty if no amount was typed. */
export function suggestionIn(data: FormData, currency: string | undefined): string | Refusal {
  const text = typed(data, "suggested");
  if (!text) return "";
  const amount = parseMoney(typedMoney(text, currency));
  if (isRefusal(amount)) return { ...amount, field: "suggested" };
  return amount.currency === currency
    ? `Suggested amount: ${formatMoney(amount)}`
    : refuse("invalid", "invalid_amount", `Give the amount in ${currency}`, "suggested");
}
