import { ButtonLink } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { Tabs } from "@/components/ui/tabs";
import { UntrustedText } from "@/components/ui/untrusted-text";
import type { Panels } from "@/lib/features/oversight";

export function OversightHeader({ at, realm }: { at: string; realm: Panels }) {
  const { panels, unlabelled, onProbation, drifted } = realm;
  const hasPanel = panels.length > 0;
  const tabs = [
    { href: "/oversight", label: "Panels", shown: true },
    { href: "/oversight/audit", label: "Tests and audit", count: unlabelled || undefined, shown: hasPanel },
    { href: "/oversight/independence", label: "Independence", shown: hasPanel },
    { href: "/oversight/economics", label: "When review pays", shown: hasPanel },
    // Probation needs no panel, and a version that is on it must be visible.
    {
      href: "/oversight/drift",
      label: "Drift",
      count: onProbation || undefined,
      shown: hasPanel || onProbation > 0,
    },
  ].filter(({ shown }) => shown);
  return (
    <>
      <PageHeader
        title="Oversight"
        description="Other agents can review an intent before it goes ahead. They only add caution: unless all of them pass it, a person decides."
      />
      {drifted.slice(0, 3).map(({ agent, model }) => (
        <Notice
          key={agent + model}
          tone="warn"
          title="A model version has drifted"
          action={
            at !== "/oversight/drift" && (
              <ButtonLink size="sm" href="/oversight/drift">
                See how
              </ButtonLink>
            )
          }
        >
          {agent} behaves differently under <UntrustedText text={model} />, which stays on probation.
        </Notice>
      ))}
      {tabs.length > 1 && (
        <Tabs label="Oversight" tabs={tabs.map((tab) => ({ ...tab, current: tab.href === at }))} />
      )}
    </>
  );
}
