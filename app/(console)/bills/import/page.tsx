import { PageHeader } from "@/components/ui/page-header";
import { signedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { profileNames } from "@/lib/features/grants";
import { checkImporter } from "@/lib/features/records";
import { ImportBills } from "./import-bills";

export const metadata = { title: "Import bills" };

export default async function ImportBillsPage() {
  const { gateway, caller } = await signedIn();
  unwrapOrRedirect(await checkImporter(gateway, caller));
  const accounts = [...(await profileNames(gateway, "account"))].map(([value, label]) => ({ value, label }));
  return (
    <>
      <PageHeader
        title="Import bills"
        back={{ href: "/bills", label: "Bills" }}
        description="The file replaces the whole ledger. You cannot then approve payments of the bills that it adds or changes."
      />
      <ImportBills accounts={accounts} />
    </>
  );
}
