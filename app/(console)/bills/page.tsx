import { ReceiptText } from "lucide-react";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { LinkedFilter } from "@/components/ui/filters";
import { Live } from "@/components/ui/live";
import { Money } from "@/components/ui/money";
import { PageHeader } from "@/components/ui/page-header";
import { Pager } from "@/components/ui/pager";
import { queryHref, readQuery, type SearchParams } from "@/components/ui/query";
import { Table } from "@/components/ui/table";
import { TextLink } from "@/components/ui/text-link";
import { UntrustedText } from "@/components/ui/untrusted-text";
import { signedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { profileNames } from "@/lib/features/grants";
import { personNames } from "@/lib/features/people";
import { checkImporter, listBills, listImports } from "@/lib/features/records";
import { PastImports } from "./past-imports";

export const metadata = { title: "Bills" };

export default async function BillsPage({ searchParams }: { searchParams: SearchParams }) {
  const { gateway, caller } = await signedIn("admin", "approver", "auditor");
  const query = await readQuery(searchParams);
  const page = /^[1-9]\d{0,5}$/.test(query.cursor ?? "") ? Number(query.cursor) : 1;
  const { bills, total, pageSize } = unwrapOrRedirect(
    await listBills(gateway, caller, { payee: query.payee, page }),
  );
  const imports = unwrapOrRedirect(await listImports(gateway, caller));
  const names = await profileNames(
    gateway,
    "payee",
    bills.map(({ payee }) => payee),
  );
  const mayImport = !(await checkImporter(gateway, caller));

  return (
    <>
      <PageHeader
        title="Bills"
        description="What your accounting system says is owed. Payments count against it."
        actions={
          mayImport && (
            <ButtonLink variant="primary" href="/bills/import">
              Import
            </ButtonLink>
          )
        }
      />
      {query.payee && (
        <div>
          <LinkedFilter name="payee">
            <UntrustedText text={names.get(query.payee) ?? query.payee} />
          </LinkedFilter>
        </div>
      )}
      <Card
        flush
        title="Ledger"
        description={`${total.toLocaleString("en")} ${total === 1 ? "bill" : "bills"}, earliest due first`}
      >
        <Table
          label="Bills"
          rows={bills}
          rowKey={({ tag }) => tag}
          empty={
            <EmptyState icon={ReceiptText} title="No bills">
              Import the open invoices from your accounting system, as CSV or an Excel workbook.
            </EmptyState>
          }
          columns={[
            {
              header: "Number",
              cell: ({ tag, number }) => (
                <TextLink href={`/records/bill-${tag}`}>
                  <UntrustedText text={number} />
                </TextLink>
              ),
            },
            {
              header: "Payee",
              cell: ({ payee }) => (
                <TextLink quiet href={queryHref({ payee })}>
                  <UntrustedText text={names.get(payee) ?? payee} />
                </TextLink>
              ),
            },
            { header: "Due", cell: ({ dueOn }) => <span className="whitespace-nowrap">{dueOn}</span> },
            { header: "Paid from", secondary: true, cell: ({ account }) => account },
            {
              header: "Listed",
              numeric: true,
              secondary: true,
              cell: ({ listed }) => <Money amount={listed} />,
            },
            { header: "Remains", numeric: true, cell: ({ remaining }) => <Money amount={remaining} /> },
          ]}
        />
        <Pager query={query} next={page * pageSize < total ? page + 1 : undefined} />
      </Card>
      {imports.length > 0 && <PastImports imports={imports} nameOf={await personNames(gateway)} />}
      <Live />
    </>
  );
}
