import { RecordPayments } from "@/components/records/record-payments";
import { Badge } from "@/components/ui/badge";
import { ScrollRegion } from "@/components/ui/table";
import { TextLink } from "@/components/ui/text-link";
import { UntrustedText } from "@/components/ui/untrusted-text";
import type { Dossier } from "@/lib/features/queue";
import { comparisonOf, type RecordRow } from "./record-rows";
import { Section } from "./section";

const CELL = "border-t py-1.5 pr-3 text-left align-top font-normal";

function SideBySide({ rows }: { rows: RecordRow[] }) {
  return (
    <ScrollRegion aria-label="The record beside this action">
      <table className="w-full">
        <thead className="text-left text-xs text-muted [&_th]:pb-1 [&_th]:font-medium">
          <tr>
            <th scope="col">Detail</th>
            <th scope="col">Record</th>
            <th scope="col">This action</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(({ label, record, action, isGrave }, position) => (
            <tr key={position}>
              <th scope="row" className={`${CELL} text-muted`}>
                {label}
              </th>
              <td className={CELL}>
                <UntrustedText text={record} />
              </td>
              <td className={CELL}>
                {action !== undefined && <UntrustedText text={action} />}{" "}
                {action !== undefined && action !== record && (
                  <Badge tone={isGrave ? "bad" : "neutral"}>Differs</Badge>
                )}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </ScrollRegion>
  );
}

/** Each record that an action names, with the differences marked and the other payments against it. */
export function Records({ dossier }: { dossier: Dossier }) {
  return dossier.records.map((record) => {
    const comparison = comparisonOf(dossier, record);
    return (
      comparison && (
        <Section key={record.id} title={comparison.title} origin="record">
          <SideBySide rows={comparison.rows} />
          <RecordPayments record={record} none="Nothing else has been paid against it." />
          <p>
            <TextLink href={`/records/${record.id}`}>Open the record</TextLink>
          </p>
        </Section>
      )
    );
  });
}
