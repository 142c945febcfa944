import { PageHeader } from "@/components/ui/page-header";
import { signedIn } from "@/lib/doors/auth/signed-in";
import { PayeeChecks } from "../approvals/payee-checks";

export const metadata = { title: "Payee checks" };

export default async function ChecksPage() {
  const session = await signedIn("admin", "auditor");
  return (
    <>
      <PageHeader title="Payee checks" description="What is asked about a payee before it is paid." />
      <PayeeChecks {...session} />
    </>
  );
}
