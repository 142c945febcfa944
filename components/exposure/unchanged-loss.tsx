import type { SignedIn } from "@/lib/doors/auth/signed-in";
import { readOutlook } from "@/lib/features/grants";
import { displayMoney } from "@/lib/kernel/money/display";
import { isRefusal } from "@/lib/kernel/refusal";

/** For a pending change that touches no grant, budget or rate, and so cannot move the bound. */
export async function UnchangedLoss({ gateway, caller }: SignedIn) {
  const outlook = await readOutlook(gateway, caller);
  if (isRefusal(outlook)) return null;
  const daily = outlook.day.amounts.map(displayMoney).join(" and ");
  return (
    <p className="text-sm text-muted">
      The realm’s worst-case unattended loss is {daily ? `${daily} a day` : "nothing"}, both before and after.
      Only grants, budgets and rates move it.
    </p>
  );
}
