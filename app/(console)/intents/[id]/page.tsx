import { notFound } from "next/navigation";
import { IntentDetail } from "@/components/intent/intent-detail";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { PageHeader } from "@/components/ui/page-header";
import { signedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { findIntentId, readAuthorityTrail } from "@/lib/features/evidence";
import { personNames } from "@/lib/features/people";
import { readDossier } from "@/lib/features/queue";
import { checkRole } from "@/lib/features/realm";
import { isRefusal } from "@/lib/kernel/refusal";
import { AuthorityCard } from "../../log/authority-card";

export const metadata = { title: "Intent" };

export default async function IntentPage({ params }: { params: Promise<{ id: string }> }) {
  const { gateway, caller } = await signedIn("admin", "approver", "auditor");
  const found = await findIntentId(gateway, (await params).id);
  if (isRefusal(found)) notFound();
  const dossier = unwrapOrRedirect(await readDossier(gateway, caller, found));
  const mayComment = !(await checkRole(gateway, caller, ["approver", "admin"]));
  const mayAudit = !(await checkRole(gateway, caller, ["admin", "auditor"]));
  const trail = mayAudit && unwrapOrRedirect(await readAuthorityTrail(gateway, caller, found));
  return (
    <div className="max-w-3xl space-y-5">
      <PageHeader
        title="Intent"
        back={{ href: "/intents", label: "Intents" }}
        actions={mayAudit && <ButtonLink href={`/log?intent=${dossier.id}`}>Check its entries</ButtonLink>}
      />
      <Card flush>
        <IntentDetail key={dossier.id} id={dossier.id} initial={dossier} mayComment={mayComment} />
      </Card>
      {trail && <AuthorityCard trail={trail} nameOf={await personNames(gateway)} />}
    </div>
  );
}
