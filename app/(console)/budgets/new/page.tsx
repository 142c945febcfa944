import { PageHeader } from "@/components/ui/page-header";
import { readQuery, type SearchParams } from "@/components/ui/query";
import { signedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { readBudgets } from "@/lib/features/grants";
import { BudgetForm } from "../budget-form";
import { TEMPLATES } from "../templates";

export const metadata = { title: "New budget" };

export default async function NewBudgetPage({ searchParams }: { searchParams: SearchParams }) {
  const { gateway, caller } = await signedIn("admin");
  const { template = "" } = await readQuery(searchParams);
  const { budgets, agents, operations, currency } = unwrapOrRedirect(await readBudgets(gateway, caller));
  const id = Object.hasOwn(TEMPLATES, template) ? template : "";

  // A provider's refunds know their customer. The bank's own know the payer, who is their payee.
  const refunds = operations.filter(({ name }) => /refund/i.test(name));
  const customer = refunds.flatMap(({ keys }) => keys).find((key) => /customer/i.test(key)) ?? "payee";
  const ofCustomers = refunds.flatMap(({ name, keys }) => (keys.includes(customer) ? name : []));
  const windows = TEMPLATES[id]?.draft(customer) ?? { limits: [], unattended: [] };

  return (
    <>
      <PageHeader
        title="New budget"
        back={{ href: "/budgets", label: "Budgets" }}
        description="It counts from the second signature, and only restricts: an agent still needs a grant."
      />
      <BudgetForm
        initial={{
          id,
          agents: "any",
          operations: id === "per-customer" ? ofCustomers : "any",
          currency,
          ...windows,
        }}
        taken={budgets.map((budget) => budget.id)}
        agents={agents}
        operations={operations}
      />
    </>
  );
}
