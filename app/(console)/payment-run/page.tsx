import { PageHeader } from "@/components/ui/page-header";
import { signedIn } from "@/lib/doors/auth/signed-in";
import { ImportRun } from "./import-run";

export const metadata = { title: "Import a payment run" };

export default async function PaymentRunPage() {
  const { caller } = await signedIn("admin", "approver");
  return (
    <>
      <PageHeader
        title="Import a payment run"
        back={{ href: "/reconciliation", label: "Reconciliation" }}
        description="A pain.001 file from another system becomes a batch. Each payment passes an agent’s grant and the policy, and other people approve the whole."
      />
      <ImportRun person={caller.person} />
    </>
  );
}
