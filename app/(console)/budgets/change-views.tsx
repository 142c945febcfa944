import type { RateTable } from "@/lib/kernel/money/rates";
import { BeforeAfter } from "../changes/views/before-after";
import type { ChangeProps, ChangeViews } from "../changes/views/change-view";

const rateFacts = ({ base, rates }: RateTable) => ({
  "Base currency": base,
  ...Object.fromEntries(Object.entries(rates).map(([code, rate]) => [`1 ${code}`, `${rate} ${base}`])),
});

async function RatesChange({ change, gateway }: ChangeProps<"rates.set">) {
  const before = await gateway.read(({ rates }) => rates && rateFacts(rates));
  return <BeforeAfter title="Exchange rates" before={before} after={rateFacts(change)} />;
}

export const BUDGET_VIEWS = {
  "rates.set": { shows: ["base", "rates"], title: () => "Set the exchange rates", Body: RatesChange },
} satisfies Partial<ChangeViews>;
