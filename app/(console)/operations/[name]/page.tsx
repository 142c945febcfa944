import { FreezeButton } from "@/components/signing/freeze-button";
import { Badge } from "@/components/ui/badge";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { DescriptionList, Detail } from "@/components/ui/description-list";
import { PageHeader } from "@/components/ui/page-header";
import { readQuery, type SearchParams } from "@/components/ui/query";
import { Tabs } from "@/components/ui/tabs";
import { counted } from "@/components/ui/time-format";
import { UntrustedText } from "@/components/ui/untrusted-text";
import { signedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { readOperation } from "@/lib/features/connectors";
import { operationFacts } from "../wording";

export const metadata = { title: "Operation" };

export default async function OperationPage(props: {
  params: Promise<{ name: string }>;
  searchParams: SearchParams;
}) {
  const { gateway, caller } = await signedIn("admin", "auditor");
  const { versions, grants, waiting, frozen, mayEdit } = unwrapOrRedirect(
    await readOperation(gateway, caller, (await props.params).name),
  );
  const query = await readQuery(props.searchParams);
  const shown = versions[Number(query.version) - 1] ?? versions.at(-1)!;
  const { name, title } = versions.at(-1)!.definition;

  return (
    <>
      <PageHeader
        title={title}
        badge={frozen && <Badge tone="bad">Frozen</Badge>}
        back={{ href: "/operations", label: "Operations" }}
        description={`In ${counted(grants, "grant")}, with ${counted(waiting, "intent")} waiting.`}
        actions={
          mayEdit && (
            <>
              <ButtonLink href={`/operations/${name}/edit`}>New version</ButtonLink>
              {!frozen && <FreezeButton scope={{ of: "operation", id: name }} />}
            </>
          )
        }
      />
      {versions.length > 1 && (
        <Tabs
          label="Versions"
          tabs={versions.toReversed().map(({ version }) => ({
            href: `?version=${version}`,
            label: `Version ${version}`,
            current: version === shown.version,
          }))}
        />
      )}
      <Card title="Definition">
        <DescriptionList>
          {Object.entries(operationFacts(shown.definition)).map(([term, text]) => (
            <Detail key={term} term={term}>
              <UntrustedText text={text} className={term === "Request" ? "font-mono text-xs" : undefined} />
            </Detail>
          ))}
        </DescriptionList>
      </Card>
    </>
  );
}
