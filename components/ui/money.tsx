import { clsx } from "clsx";
import { displayMoney } from "@/lib/kernel/money/display";

/** `amount` is in its wire form, `1250.00 EUR`. It is never shortened or wrapped. */
export function Money({ amount, className }: { amount: string; className?: string }) {
  const [figure, currency] = displayMoney(amount).split(" ");
  return (
    <span className={clsx("whitespace-nowrap tabular-nums", className)}>
      {figure} <span className="text-[0.85em] font-normal tracking-normal text-muted">{currency}</span>
    </span>
  );
}
