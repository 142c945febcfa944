import { ExposureCard } from "@/components/exposure/exposure-card";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { DescriptionList, Detail } from "@/components/ui/description-list";
import { Id } from "@/components/ui/id";
import { Live } from "@/components/ui/live";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { Pager } from "@/components/ui/pager";
import { readQuery, type SearchParams } from "@/components/ui/query";
import { TextLink } from "@/components/ui/text-link";
import { Time } from "@/components/ui/time";
import { UntrustedText } from "@/components/ui/untrusted-text";
import { signedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { isEnded, listGrants, readGrant, type GrantView } from "@/lib/features/grants";
import { GrantStatusBadge } from "../grant-status";
import { GrantTree } from "../grant-tree";
import { TermsCard } from "../terms-card";
import { signersText } from "../wording";
import { Revoke } from "./revoke";
import { UsageCard } from "./usage-card";

export const metadata = { title: "Grant" };

const isRenewable = ({ issuers, status }: GrantView) => issuers.length > 0 && !status.endsWith("revoked");

function Actions({ grant }: { grant: GrantView }) {
  const { id, terms, status } = grant;
  const live = !isEnded(status);
  return (
    <>
      {live && <ButtonLink href={`/grants/${id}/connect`}>Connect the agent</ButtonLink>}
      {live && terms.depth > 0 && <ButtonLink href={`/grants/new?parent=${id}`}>Derive</ButtonLink>}
      {isRenewable(grant) && <ButtonLink href={`/grants/${id}/renew`}>Renew or change</ButtonLink>}
      {!status.endsWith("revoked") && <Revoke grant={id} />}
    </>
  );
}

export default async function GrantPage(props: {
  params: Promise<{ id: string }>;
  searchParams: SearchParams;
}) {
  const { gateway, caller } = await signedIn("admin", "auditor");
  const query = await readQuery(props.searchParams);
  const { grant, names, people, mayEdit } = unwrapOrRedirect(
    await readGrant(gateway, caller, (await props.params).id),
  );
  const { id, terms, holder, parent, status, issuers, expires } = grant;
  const live = !isEnded(status);
  const family = unwrapOrRedirect(
    await listGrants(gateway, caller, { under: id, status: live ? undefined : "all", cursor: query.cursor }),
  );

  return (
    <>
      <PageHeader
        title={<UntrustedText text={terms.label} />}
        badge={<GrantStatusBadge status={status} />}
        back={{ href: "/grants", label: "Grants" }}
        actions={mayEdit && <Actions grant={grant} />}
      />
      {status === "expiring" && (
        <Notice
          tone="warn"
          title={
            <>
              {expires < terms.expires ? "A grant above this one" : "This grant"} expires{" "}
              <Time at={expires} format="relative" />
            </>
          }
        >
          From then on its intents are denied, and those still held expire.{" "}
          {isRenewable(grant) && "Renewing it takes two admins."}
        </Notice>
      )}
      {live && parent?.outgrown && (
        <Notice title="Its parent no longer covers all of these terms">
          An action must fit both, so the narrower of each counts.
        </Notice>
      )}
      {live && <ExposureCard gateway={gateway} caller={caller} scope={{ of: "grant", id }} query={query} />}
      <div className="grid items-start gap-5 lg:grid-cols-2">
        <Card title="Details">
          <DescriptionList>
            <Detail term="Held by">
              <TextLink href={`/agents/${holder.enrolled}`}>
                <UntrustedText text={holder.name} />
              </TextLink>
              {holder.id !== holder.enrolled && `, a sub-agent of ${holder.enrolled}`}
            </Detail>
            <Detail term="Signed by">{signersText(issuers, people) || "The holder of its parent"}</Detail>
            <Detail term="Issued">
              <Time at={grant.issuedAt} />
            </Detail>
            <Detail term="Id">
              <Id value={id} label="grant id" />
            </Detail>
            <Detail term="Record">
              <TextLink href={`/intents?grant=${id}`}>Intents under this grant</TextLink>
            </Detail>
          </DescriptionList>
        </Card>
        {live && (
          <UsageCard grant={grant} operations={names.operations} mayTighten={mayEdit && isRenewable(grant)} />
        )}
      </div>
      <TermsCard
        terms={terms}
        names={names}
        against={parent && { terms: parent.terms, as: parent.outgrown ? "outgrown" : "parent" }}
      />
      {(family.rows.length > 1 || query.cursor) && (
        <Card flush title="Chain and derived grants">
          <GrantTree rows={family.rows} people={family.people} current={id} />
          <Pager query={query} next={family.next} />
        </Card>
      )}
      <Live />
    </>
  );
}
