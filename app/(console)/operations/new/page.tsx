import { PageHeader } from "@/components/ui/page-header";
import { signedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { listOperations } from "@/lib/features/connectors";
import { OperationForm } from "../form/operation-form";

export const metadata = { title: "New operation" };

export default async function NewOperationPage() {
  const { gateway, caller } = await signedIn("admin");
  const { operations, connectors } = unwrapOrRedirect(await listOperations(gateway, caller));
  return (
    <>
      <PageHeader
        title="Define an operation"
        back={{ href: "/operations", label: "Operations" }}
        description="Once a second admin signs, grants and rules can name it. No agent can use it until a grant does."
      />
      <OperationForm connectors={connectors} names={operations.map(({ definition }) => definition.name)} />
    </>
  );
}
