import { notFound } from "next/navigation";
import { PageHeader } from "@/components/ui/page-header";
import { signedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { readGrant, readGrantables } from "@/lib/features/grants";
import { readObservation } from "@/lib/features/observing";
import { GrantForm } from "../../../../grants/form/grant-form";

export const metadata = { title: "Drafted grant" };

export default async function DraftedGrantPage({ params }: { params: Promise<{ id: string }> }) {
  const { gateway, caller } = await signedIn("admin");
  const { id } = await params;
  const { terms, renews } = unwrapOrRedirect(await readObservation(gateway, caller, id)).draft ?? notFound();
  const present =
    renews === undefined ? undefined : unwrapOrRedirect(await readGrant(gateway, caller, renews));

  return (
    <>
      <PageHeader
        title="A grant that fits"
        back={{ href: `/agents/${id}/observation`, label: "What would have happened" }}
        description={
          present
            ? "It replaces the terms of the agent’s grant, which keeps its id. Take out whatever the agent should not have done."
            : "Take out whatever the agent should not have done. Once it is signed, give the agent its new file."
        }
      />
      <GrantForm
        purpose={
          present
            ? { kind: "grant.renew", grant: present.grant.id, version: present.version }
            : { kind: "grant.issue", agent: id }
        }
        parent={present?.grant.parent?.terms}
        initial={terms}
        grantables={unwrapOrRedirect(await readGrantables(gateway, caller, terms))}
      />
    </>
  );
}
