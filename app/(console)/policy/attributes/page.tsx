import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Table } from "@/components/ui/table";
import { UntrustedText } from "@/components/ui/untrusted-text";
import { signedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { readPolicy } from "@/lib/features/policy";
import { PolicyHeader } from "../policy-header";
import { EditAttributes } from "./edit-attributes";
import { rowsOf } from "./wording";

export const metadata = { title: "Attributes" };

export default async function AttributesPage() {
  const { gateway, caller } = await signedIn("admin", "auditor");
  const { vocabulary, attributesVersion, isAdmin, pending } = unwrapOrRedirect(
    await readPolicy(gateway, caller),
  );
  return (
    <>
      <PolicyHeader at="/policy/attributes" {...{ isAdmin, pending }} />
      <Card
        flush
        title="Attributes"
        description="What rules can ask about agents, payees and accounts. Give each its values in its own form."
        actions={isAdmin && <EditAttributes declared={vocabulary.attributes} version={attributesVersion} />}
      >
        <Table
          label="Attributes"
          rows={rowsOf(vocabulary.attributes)}
          rowKey={({ path }) => path}
          empty={
            <EmptyState title="No attribute is declared">
              Declare an agent’s department, a payee’s KYC status or an account’s cost centre, and rules can
              read it.
            </EmptyState>
          }
          columns={[
            { header: "Attribute", cell: ({ label }) => label },
            { header: "Values", cell: ({ kind }) => <UntrustedText text={kind} /> },
            {
              header: "In Cedar",
              secondary: true,
              cell: ({ path }) => <code className="text-xs">{path}</code>,
            },
          ]}
        />
      </Card>
    </>
  );
}
