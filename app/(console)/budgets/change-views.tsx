import { ShiftTable } from "@/components/exposure/shift-table";
import { BackTestCard } from "@/components/policy/back-test-card";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { previewBudgetChange } from "@/lib/features/grants";
import { currenciesOf } from "@/lib/kernel/budgets/budget";
import { isRefusal } from "@/lib/kernel/refusal";
import { BeforeAfter } from "../changes/views/before-after";
import type { ChangeProps, ChangeViews } from "../changes/views/change-view";
import { budgetFacts, rateFacts } from "./facts";
import { Unrated } from "./unrated";

async function LossShift({
  change,
  gateway,
  caller,
  whole,
}: ChangeProps<"rates.set" | "budget.set" | "budget.remove">) {
  // The bound of all the parts together is shown above them.
  if (whole) return null;
  const preview = await previewBudgetChange(gateway, caller, change);
  if (isRefusal(preview)) return null;
  return (
    <>
      <Unrated currencies={preview.unrated} />
      <Card
        title="Worst-case unattended loss"
        description="The most that can be committed with no person’s approval, before and after."
      >
        <div className="md:max-w-md">
          <ShiftTable label="The whole realm" shift={preview.realm} />
        </div>
      </Card>
      <BackTestCard title="History under it" changes={[change]} />
    </>
  );
}

async function RatesChange(props: ChangeProps<"rates.set">) {
  const before = await props.gateway.read(({ rates }) => rates && rateFacts(rates));
  return (
    <>
      <BeforeAfter title="Exchange rates" before={before} after={rateFacts(props.change)} />
      <LossShift {...props} />
    </>
  );
}

async function BudgetChange(props: ChangeProps<"budget.set" | "budget.remove">) {
  const { change, gateway } = props;
  const before = await gateway.read(({ budgets }) => budgets.get(change.id));
  const after = change.kind === "budget.set" ? change : undefined;
  return (
    <>
      {before && after && before.currency !== currenciesOf(after)[0] && (
        <Notice tone="warn" title="It starts counting again from nothing">
          What it has counted so far was in another currency, or in none.
        </Notice>
      )}
      <BeforeAfter
        title="Budget"
        before={before && budgetFacts(before)}
        after={after ? budgetFacts(after) : {}}
      />
      <LossShift {...props} />
    </>
  );
}

export const BUDGET_VIEWS = {
  "budget.set": {
    shows: ["id", "agents", "operations", "limits", "unattended"],
    title: ({ id }) => `Set the budget ${id}`,
    Body: BudgetChange,
  },
  "budget.remove": { shows: ["id"], title: ({ id }) => `Remove the budget ${id}`, Body: BudgetChange },
  "rates.set": { shows: ["base", "rates"], title: () => "Set the exchange rates", Body: RatesChange },
} satisfies Partial<ChangeViews>;
