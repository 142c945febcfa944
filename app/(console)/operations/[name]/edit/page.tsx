import { PageHeader } from "@/components/ui/page-header";
import { signedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { listOperations, readOperation } from "@/lib/features/connectors";
import { OperationForm } from "../../form/operation-form";

export const metadata = { title: "New version of an operation" };

export default async function EditOperationPage({ params }: { params: Promise<{ name: string }> }) {
  const { gateway, caller } = await signedIn("admin");
  const { versions, replaces } = unwrapOrRedirect(await readOperation(gateway, caller, (await params).name));
  const { operations, connectors } = unwrapOrRedirect(await listOperations(gateway, caller));
  const { definition } = versions.at(-1)!;
  return (
    <>
      <PageHeader
        title={`Version ${versions.length + 1} of ${definition.name}`}
        back={{ href: `/operations/${definition.name}`, label: definition.title }}
        description="Grants carry over to the new version. Intents that are still waiting under the old one are cancelled."
      />
      <OperationForm
        current={{ definition, replaces }}
        connectors={connectors}
        names={operations.map((each) => each.definition.name)}
      />
    </>
  );
}
