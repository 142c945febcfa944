import { Money } from "@/components/ui/money";
import { StatusBadge } from "@/components/ui/status-badge";
import { TextLink } from "@/components/ui/text-link";
import { Time } from "@/components/ui/time";
import type { RecordView } from "@/lib/features/records";

interface RecordPaymentsProps {
  record: Pick<RecordView, "payments" | "remaining">;
  /** What to say when there are none. */
  none: string;
}

/** What has been paid against a record or waits to be, and what remains of it. */
export function RecordPayments({ record: { payments, remaining }, none }: RecordPaymentsProps) {
  return (
    <ul aria-label="Payments against it" className="divide-y rounded-md border text-sm">
      {payments.length === 0 && <li className="px-3 py-2 text-muted">{none}</li>}
      {payments.map(({ id, time, title, status, amount }) => (
        <li key={id} className="flex flex-wrap items-center gap-x-3 gap-y-1 px-3 py-2">
          <TextLink href={`/intents/${id}`}>
            <Time at={time} />
          </TextLink>
          <span className="min-w-0 flex-1 basis-20 text-muted">{title}</span>
          <StatusBadge status={status} />
          {amount && <Money amount={amount} className="ml-auto" />}
        </li>
      ))}
      {remaining && (
        <li className="flex justify-between gap-3 bg-sunken px-3 py-2 font-semibold">
          Remains <Money amount={remaining} />
        </li>
      )}
    </ul>
  );
}
