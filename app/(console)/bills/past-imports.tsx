import { Card } from "@/components/ui/card";
import { Table } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import { UntrustedText } from "@/components/ui/untrusted-text";
import type { listImports } from "@/lib/features/records";
import type { Refusal } from "@/lib/kernel/refusal";

interface PastImportsProps {
  imports: Exclude<Awaited<ReturnType<typeof listImports>>, Refusal>;
  nameOf: (person: string) => string;
}

export function PastImports({ imports, nameOf }: PastImportsProps) {
  return (
    <Card flush title="Imports" description="The latest first. Each replaced the whole ledger.">
      <Table
        label="Past imports"
        rows={imports}
        rowKey={({ entry }) => entry}
        columns={[
          { header: "When", cell: ({ time }) => <Time at={time} /> },
          { header: "File", cell: ({ name }) => (name === null ? "None" : <UntrustedText text={name} />) },
          {
            header: "By",
            cell: ({ importedBy }) => (
              <UntrustedText text={importedBy ? nameOf(importedBy) : "The operator"} />
            ),
          },
          { header: "Added", numeric: true, secondary: true, cell: ({ added }) => added },
          { header: "Changed", numeric: true, secondary: true, cell: ({ changed }) => changed },
          { header: "Closed", numeric: true, secondary: true, cell: ({ removed }) => removed },
          { header: "Left out", numeric: true, secondary: true, cell: ({ skipped }) => skipped },
          { header: "Bills", numeric: true, cell: ({ invoices }) => invoices },
        ]}
      />
    </Card>
  );
}
