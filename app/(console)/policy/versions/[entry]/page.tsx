import { notFound } from "next/navigation";
import { BackTestCard } from "@/components/policy/back-test-card";
import { PolicyDiff } from "@/components/policy/policy-diff";
import { ProposePolicy } from "@/components/policy/propose-policy";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { PageHeader } from "@/components/ui/page-header";
import { readQuery, type SearchParams } from "@/components/ui/query";
import { Tabs } from "@/components/ui/tabs";
import { Time } from "@/components/ui/time";
import { signedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { personNames } from "@/lib/features/people";
import { listPolicyVersions, readPolicy, readPolicyVersion } from "@/lib/features/policy";
import { outlinePolicy } from "@/lib/features/policy/browser";
import { DownloadButtons } from "../../download-buttons";
import { OpenInEditor } from "../../edit/open-in-editor";
import { RuleList } from "../../rule-list";

export const metadata = { title: "Policy version" };

export default async function VersionPage(props: {
  params: Promise<{ entry: string }>;
  searchParams: SearchParams;
}) {
  const { gateway, caller } = await signedIn("admin", "auditor");
  const {
    version,
    content: inForce,
    vocabulary,
    isAdmin,
  } = unwrapOrRedirect(await readPolicy(gateway, caller));
  const { entry } = await props.params;
  const versions = unwrapOrRedirect(await listPolicyVersions(gateway, caller));
  const position = versions.findIndex((each) => String(each.entry) === entry);
  const [shown, earlier] = [versions[position] ?? notFound(), versions[position + 1]];
  const content = unwrapOrRedirect(await readPolicyVersion(gateway, caller, shown.entry));
  const before = earlier && unwrapOrRedirect(await readPolicyVersion(gateway, caller, earlier.entry));
  const nameOf = await personNames(gateway);
  const isInForce = shown.entry === version;
  const comparing = !isInForce && (await readQuery(props.searchParams)).with === "current";
  return (
    <>
      <PageHeader
        title={`Version ${shown.number}`}
        badge={isInForce && <Badge tone="good">In force</Badge>}
        description={
          <>
            Signed by {shown.signers.map(nameOf).join(" and ")} at <Time at={shown.time} />.
          </>
        }
        back={{ href: "/policy/versions", label: "Versions" }}
        actions={<DownloadButtons content={content} />}
      />
      {!isInForce && (
        <Tabs
          label="This version"
          tabs={[
            { href: "?", label: "As published", current: !comparing },
            {
              href: "?with=current",
              label: isAdmin ? "Compare and roll back" : "Compare",
              current: comparing,
            },
          ]}
        />
      )}
      {comparing ? (
        <>
          <BackTestCard text={content.text} />
          <Card title="What going back to this version would change">
            <PolicyDiff before={inForce} after={content} />
            {isAdmin && (
              <ProposePolicy content={content} replaces={version} label="Sign and propose the rollback">
                <OpenInEditor base={{ version, content: inForce }} content={content} />
              </ProposePolicy>
            )}
          </Card>
        </>
      ) : (
        <>
          {before && (
            <Card title={`Changes from version ${earlier.number}`}>
              <PolicyDiff before={before} after={content} />
            </Card>
          )}
          <Card flush title="Rules">
            <RuleList
              text={content.text}
              rules={outlinePolicy(gateway.policy, content.text, vocabulary)}
              vocabulary={vocabulary}
            />
          </Card>
        </>
      )}
    </>
  );
}
