import { Library } from "lucide-react";
import { Card } from "@/components/ui/card";
import { CodeBlock } from "@/components/ui/code-block";
import { EmptyState } from "@/components/ui/empty-state";
import { Id } from "@/components/ui/id";
import { PageHeader } from "@/components/ui/page-header";
import { UntrustedText } from "@/components/ui/untrusted-text";
import { signedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { listLibraries } from "@/lib/features/plans";
import { checkRole } from "@/lib/features/realm";
import { PlanTabs } from "../plan-tabs";
import { PublishLibrary } from "./publish-library";

export const metadata = { title: "Plan libraries" };

export default async function LibrariesPage() {
  const { gateway, caller } = await signedIn("admin", "approver", "auditor");
  const libraries = unwrapOrRedirect(await listLibraries(gateway, caller));
  const isAdmin = !(await checkRole(gateway, caller, ["admin"]));

  return (
    <>
      <PageHeader
        title="Plans"
        description="Functions that plans can import. A library has no authority: it runs under the grant of the plan that calls it."
        actions={isAdmin && <PublishLibrary />}
      />
      <PlanTabs gateway={gateway} caller={caller} current="/plans/libraries" />
      {libraries.map((library) => (
        <Card
          key={library.name}
          title={library.name}
          description={
            <>
              Version {library.version} · <Id value={library.digest} label="digest" />
            </>
          }
          actions={isAdmin && <PublishLibrary current={library} />}
        >
          <CodeBlock label={library.name}>
            <UntrustedText text={library.code} />
          </CodeBlock>
        </Card>
      ))}
      {libraries.length === 0 && (
        <Card>
          <EmptyState icon={Library} title="No library has been published">
            Two admins can publish functions in the plan language, for any agent to import.
          </EmptyState>
        </Card>
      )}
    </>
  );
}
