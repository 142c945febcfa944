import { Card } from "@/components/ui/card";
import { CodeBlock } from "@/components/ui/code-block";
import { EmptyState } from "@/components/ui/empty-state";
import { PageHeader } from "@/components/ui/page-header";
import { readQuery, type SearchParams } from "@/components/ui/query";
import { signedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { openPlayground } from "@/lib/features/plans";
import { PlanTabs } from "../plan-tabs";
import { Playground } from "./playground";

export const metadata = { title: "Plan playground" };

export default async function PlaygroundPage({ searchParams }: { searchParams: SearchParams }) {
  const { gateway, caller } = await signedIn("admin", "auditor");
  const { grants, chosen } = unwrapOrRedirect(
    await openPlayground(gateway, caller, (await readQuery(searchParams)).grant),
  );

  return (
    <>
      <PageHeader
        title="Plans"
        description="See what admission would say of a plan. Nothing here runs or is logged."
      />
      <PlanTabs gateway={gateway} caller={caller} current="/plans/playground" />
      {chosen ? (
        <>
          <Playground
            agent={chosen.agent}
            grant={chosen.grant}
            grants={grants.map(({ grant, label }) => ({ value: grant, label }))}
          />
          <Card title="What the agent is given" description="Both are generated from its grant.">
            {Object.entries({ Guide: chosen.guide, Declarations: chosen.declarations }).map(
              ([label, text]) => (
                <details key={label} className="py-1">
                  <summary className="cursor-pointer py-1 text-sm font-medium">{label}</summary>
                  <CodeBlock label={label}>{text}</CodeBlock>
                </details>
              ),
            )}
          </Card>
        </>
      ) : (
        <Card>
          <EmptyState title="No agent holds a valid grant">
            A plan is always checked against a grant. Issue one first.
          </EmptyState>
        </Card>
      )}
    </>
  );
}
