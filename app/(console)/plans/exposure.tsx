import { Money } from "@/components/ui/money";
import type { Proof } from "@/lib/kernel/plans/language/admit";

export function Exposure({ exposure }: Pick<Proof, "exposure">) {
  const amounts = Object.entries(exposure);
  if (amounts.length === 0) return <span className="text-muted">No money</span>;
  return amounts.map(([currency, most]) => (
    <Money key={currency} className="block" amount={`${most} ${currency}`} />
  ));
}
