import { Bot } from "lucide-react";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { PageHeader } from "@/components/ui/page-header";
import { readQuery, type SearchParams } from "@/components/ui/query";
import { UntrustedText } from "@/components/ui/untrusted-text";
import { signedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { readGrant, readGrantables } from "@/lib/features/grants";
import { GrantForm } from "../form/grant-form";

export const metadata = { title: "New grant" };

const FIRST_LIFE_MS = 90 * 86_400_000;

export default async function NewGrantPage({ searchParams }: { searchParams: SearchParams }) {
  const { gateway, caller } = await signedIn("admin");
  const query = await readQuery(searchParams);
  const parent = query.parent
    ? unwrapOrRedirect(await readGrant(gateway, caller, query.parent)).grant
    : undefined;
  const grantables = unwrapOrRedirect(await readGrantables(gateway, caller, parent?.terms));
  const { time } = grantables;
  const initial = parent
    ? { ...parent.terms, label: "", depth: 0 }
    : { label: "", notBefore: time, expires: time + FIRST_LIFE_MS, depth: 0, permissions: [] };

  return (
    <>
      <PageHeader
        title={parent ? "Derive a narrower grant" : "Issue a grant"}
        back={
          parent
            ? { href: `/grants/${parent.id}`, label: "Parent grant" }
            : { href: "/grants", label: "Grants" }
        }
        description={
          parent ? (
            <>
              It starts from “<UntrustedText text={parent.terms.label} />” and cannot be wider. What it spends
              counts against both.
            </>
          ) : (
            "Nothing is allowed unless it is chosen here."
          )
        }
      />
      {grantables.agents.length > 0 ? (
        <GrantForm
          purpose={{ kind: "grant.issue", parent: parent?.id, agent: query.agent }}
          parent={parent?.terms}
          initial={initial}
          grantables={grantables}
        />
      ) : (
        <Card flush>
          <EmptyState
            icon={Bot}
            title="There is no agent to grant to"
            action={<ButtonLink href="/agents">Go to agents</ButtonLink>}
          >
            Enrol one first.
          </EmptyState>
        </Card>
      )}
    </>
  );
}
