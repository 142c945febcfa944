import { PageHeader } from "@/components/ui/page-header";
import { signedIn } from "@/lib/doors/auth/signed-in";
import { Arrangements } from "../approvals/arrangements";
import { QuorumWarning } from "../approvals/quorum-warning";

export const metadata = { title: "Deputies" };

export default async function DeputiesPage() {
  const session = await signedIn("admin", "auditor");
  return (
    <>
      <PageHeader title="Deputies" description="Who decides when an approver is away, or does not answer." />
      <QuorumWarning {...session} />
      <Arrangements {...session} />
    </>
  );
}
