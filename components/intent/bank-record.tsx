import { Badge } from "@/components/ui/badge";
import { ScrollRegion } from "@/components/ui/table";
import { formatDay } from "@/components/ui/time-format";
import { UntrustedText } from "@/components/ui/untrusted-text";
import type { Shown } from "@/lib/features/queue";
import { displayAccount } from "@/lib/kernel/catalogue/bank-account";
import { displayMoney } from "@/lib/kernel/money/display";
import { formatMoney } from "@/lib/kernel/money/money";
import { Section } from "./section";
import { readShown } from "./shown";

const CELL = "border-t py-1.5 pr-3 text-left align-top font-normal";

/** The original payment beside the refund or repair, with the differences marked. */
export function BankRecord({ shown }: { shown: Shown }) {
  const { record, payee, params, exposure } = readShown(shown);
  if (!record || !payee || !shown.original) return null;
  const { counterparty, reference = "", day, reason } = record;
  const title =
    shown.operation.bankRecord!.state === "failed" ? "The payment that failed" : "The payment that came in";
  const rows = [
    ["Name", counterparty.name, payee.name],
    ["Account", displayAccount(counterparty.account), displayAccount(payee.account)],
    ["Amount", displayMoney(shown.original.amount), exposure ? displayMoney(formatMoney(exposure)) : ""],
    ["Reference", reference, String(params!.reference ?? "")],
  ] as const;
  return (
    <Section title={title} origin="record">
      <p className="text-muted">
        Of {formatDay(Date.parse(day))}
        {reason && (
          <>
            , with the reason <UntrustedText text={reason} className="font-mono text-xs" />
          </>
        )}
        .
      </p>
      <ScrollRegion aria-label="The original beside this action">
        <table className="w-full">
          <thead className="text-left text-xs text-muted [&_th]:pb-1 [&_th]:font-medium">
            <tr>
              <th scope="col">Detail</th>
              <th scope="col">Original</th>
              <th scope="col">This action</th>
            </tr>
          </thead>
          <tbody>
            {rows.map(([label, before, after]) => (
              <tr key={label}>
                <th scope="row" className={`${CELL} text-muted`}>
                  {label}
                </th>
                <td className={CELL}>
                  <UntrustedText text={before} />
                </td>
                <td className={CELL}>
                  <UntrustedText text={after} />{" "}
                  {before !== after && (
                    <Badge tone={label === "Name" || label === "Account" ? "bad" : "neutral"}>Differs</Badge>
                  )}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </ScrollRegion>
    </Section>
  );
}
