import { notFound } from "next/navigation";
import { PageHeader } from "@/components/ui/page-header";
import { signedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { readBudgets } from "@/lib/features/grants";
import { windowDraft } from "../../../grants/form/draft";
import { BudgetForm } from "../../budget-form";

export const metadata = { title: "Edit a budget" };

export default async function EditBudgetPage({ params }: { params: Promise<{ id: string }> }) {
  const { gateway, caller } = await signedIn("admin");
  const { id } = await params;
  const { budgets, agents, operations, currency } = unwrapOrRedirect(await readBudgets(gateway, caller));
  const budget = budgets.find((one) => one.id === id) ?? notFound();
  return (
    <>
      <PageHeader
        title={`Edit the budget ${id}`}
        back={{ href: "/budgets", label: "Budgets" }}
        description="It keeps what it has counted, unless its currency changes."
      />
      <BudgetForm
        initial={{
          id,
          agents: budget.agents ?? "any",
          operations: budget.operations ?? "any",
          currency: budget.currency ?? currency,
          limits: budget.limits.map(windowDraft),
          unattended: budget.unattended.map(windowDraft),
        }}
        version={budget.version}
        agents={agents}
        operations={operations}
      />
    </>
  );
}
