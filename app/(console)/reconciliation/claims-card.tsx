import { Card } from "@/components/ui/card";
import { Table } from "@/components/ui/table";
import { TextLink } from "@/components/ui/text-link";
import { UntrustedText } from "@/components/ui/untrusted-text";
import { signedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { listClaims } from "@/lib/features/bank";
import { LineAmount, OutcomeBadge } from "./line-parts";

export async function ClaimsCard({ intents }: { intents: string[] }) {
  const { gateway, caller } = await signedIn("admin", "approver", "auditor");
  const claims = unwrapOrRedirect(await listClaims(gateway, caller, intents));
  if (claims.length === 0) return null;
  return (
    <Card
      flush
      title="What uploaded files say"
      description="Anybody can write such a file, so it settles nothing. Compare it with what the bank shows you."
    >
      <Table
        label="What uploaded files say"
        rows={claims}
        rowKey={({ id }) => id}
        columns={[
          {
            header: "Payment",
            cell: ({ id, authority }) => (
              <>
                <TextLink quiet href={`/reconciliation/${id}`}>
                  <UntrustedText text={authority?.payee ?? authority?.operation ?? ""} />
                </TextLink>
                <UntrustedText text={authority?.reference ?? ""} className="block text-xs text-muted" />
              </>
            ),
          },
          {
            header: "The file says",
            cell: (line) => (
              <>
                <OutcomeBadge line={line} /> <UntrustedText text={line.text.reason ?? ""} />
              </>
            ),
          },
          { header: "Uploaded by", cell: ({ uploadedBy }) => uploadedBy ?? "Still being imported" },
          { header: "Day", secondary: true, cell: ({ day }) => day },
          { header: "Amount", numeric: true, cell: (line) => <LineAmount line={line} /> },
        ]}
      />
    </Card>
  );
}
