import { RecordPayments } from "@/components/records/record-payments";
import { Card } from "@/components/ui/card";
import { Money } from "@/components/ui/money";
import { PageHeader } from "@/components/ui/page-header";
import { UntrustedText } from "@/components/ui/untrusted-text";
import { signedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { readRecord } from "@/lib/features/records";

export const metadata = { title: "Record" };

export default async function RecordPage({ params }: { params: Promise<{ id: string }> }) {
  const { gateway, caller } = await signedIn("admin", "approver", "auditor");
  const record = unwrapOrRedirect(await readRecord(gateway, caller, (await params).id));
  const { kind, name, details, amount, bill } = record;
  return (
    <div className="max-w-3xl space-y-5">
      <PageHeader title={kind} />
      <Card title={<UntrustedText text={name} />}>
        <dl className="grid grid-cols-[fit-content(30%)_minmax(0,1fr)] gap-x-6 gap-y-2 text-sm">
          {details.map(([label, text]) => (
            <div key={label} className="contents">
              <dt className="text-muted">{label}</dt>
              <dd>
                <UntrustedText text={text} />
              </dd>
            </div>
          ))}
          {amount && kind !== "Record" && (
            <div className="contents">
              <dt className="text-muted">
                {bill ? (bill.isClosed ? "Last listed at" : "Listed at") : "Amount"}
              </dt>
              <dd>
                <Money amount={amount} />
              </dd>
            </div>
          )}
        </dl>
      </Card>
      <Card title="Payments, refunds and repairs">
        <RecordPayments record={record} none="Nothing has been paid against it through Procura." />
      </Card>
    </div>
  );
}
