import { PageHeader } from "@/components/ui/page-header";
import { signedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { checkKeeper } from "@/lib/features/payees";
import { ImportPayees } from "./import-payees";

export const metadata = { title: "Import payees" };

export default async function ImportPayeesPage() {
  const { gateway, caller } = await signedIn();
  unwrapOrRedirect(await checkKeeper(gateway, caller));
  return (
    <>
      <PageHeader
        title="Import payees"
        back={{ href: "/payees", label: "Payees" }}
        description="A whole list becomes one change, which a second person signs."
      />
      <ImportPayees />
    </>
  );
}
