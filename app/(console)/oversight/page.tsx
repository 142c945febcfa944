import { Eye } from "lucide-react";
import { Card } from "@/components/ui/card";
import { DescriptionList, Detail } from "@/components/ui/description-list";
import { EmptyState } from "@/components/ui/empty-state";
import { Live } from "@/components/ui/live";
import { Notice } from "@/components/ui/notice";
import { TextLink } from "@/components/ui/text-link";
import { signedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { currentHost } from "@/lib/doors/server/host";
import { readPanels } from "@/lib/features/oversight";
import { EditPanel } from "./edit-panel";
import { OversightHeader } from "./oversight-header";
import { Reviewers } from "./reviewers";
import { panelFacts } from "./wording";

export const metadata = { title: "Oversight" };

export default async function OversightPage() {
  const { gateway, caller } = await signedIn("admin", "auditor");
  const realm = unwrapOrRedirect(await readPanels(gateway, caller));
  const { panels, reviewers, isAdmin } = realm;
  const newPanel = isAdmin && reviewers.length > 0 && <EditPanel reviewers={reviewers} />;
  return (
    <>
      <OversightHeader at="/oversight" realm={realm} />
      {panels.length === 0 && (
        <Card flush>
          <EmptyState icon={Eye} title="No panel has been set up" action={newPanel}>
            Enrol one or more reviewers, form a panel of them, and add a rule that sends intents to it.
          </EmptyState>
        </Card>
      )}
      {panels.map(({ panel, version, rules, canBeFilled }) => (
        <Card
          key={panel.id}
          title={panel.name}
          description={<code>@review(&quot;{panel.id}&quot;)</code>}
          actions={isAdmin && <EditPanel {...{ reviewers, panel, version }} />}
        >
          {!canBeFilled && (
            <Notice tone="warn">
              Too few of its reviewers can sit, so a person decides everything that is sent to it.
            </Notice>
          )}
          <DescriptionList>
            {Object.entries(panelFacts(panel))
              .slice(1)
              .map(([term, value]) => (
                <Detail key={term} term={term}>
                  {value}
                </Detail>
              ))}
            <Detail term="Rules that use it">
              <TextLink href="/policy">{rules.join(", ") || "None yet. Add one to the policy"}</TextLink>
            </Detail>
          </DescriptionList>
        </Card>
      ))}
      {panels.length > 0 && newPanel && <div>{newPanel}</div>}
      <Reviewers
        reviewers={reviewers}
        isAdmin={isAdmin}
        address={{ url: currentHost().url, aud: realm.origin }}
      />
      <Live />
    </>
  );
}
