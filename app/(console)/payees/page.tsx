import { BookUser } from "lucide-react";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Filters, SearchFilter, SelectFilter } from "@/components/ui/filters";
import { Live } from "@/components/ui/live";
import { PageHeader } from "@/components/ui/page-header";
import { Pager } from "@/components/ui/pager";
import { readQuery, type SearchParams } from "@/components/ui/query";
import { Table } from "@/components/ui/table";
import { TextLink } from "@/components/ui/text-link";
import { Time } from "@/components/ui/time";
import { UntrustedText } from "@/components/ui/untrusted-text";
import { signedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { listProposals, listRegister } from "@/lib/features/payees";
import { displayAccount } from "@/lib/kernel/catalogue/bank-account";
import { PayeeDialog } from "./payee-form";
import { Proposals } from "./proposals";
import { VerificationBadge } from "./verification-badge";
import { VERIFICATION_OPTIONS } from "./wording";

export const metadata = { title: "Payees" };

export default async function PayeesPage({ searchParams }: { searchParams: SearchParams }) {
  const { gateway, caller } = await signedIn();
  const query = await readQuery(searchParams);
  const { rows, next, total, groups, mayEdit } = unwrapOrRedirect(await listRegister(gateway, caller, query));
  const proposals = unwrapOrRedirect(await listProposals(gateway, caller));
  const empty =
    total > 0 ? (
      <EmptyState title="No payee matches">Try another name, group or verification.</EmptyState>
    ) : (
      <EmptyState icon={BookUser} title="The register is empty">
        Add a payee, or import a list. Agents can pay nobody else.
      </EmptyState>
    );

  return (
    <>
      <PageHeader
        title="Payees"
        description="Everyone who can be paid. Agents name a payee, and never an account number."
        actions={
          mayEdit && (
            <>
              <ButtonLink href="/payees/import">Import</ButtonLink>
              <PayeeDialog variant="primary" label="Add a payee" title="Add a payee" />
            </>
          )
        }
      />
      {proposals.length > 0 && <Proposals proposals={proposals} mayEdit={mayEdit} />}
      <Filters>
        <SearchFilter label="Search payees" />
        <SelectFilter name="group" label="Group" options={groups} />
        <SelectFilter
          name="standing"
          label="Verification"
          options={[...VERIFICATION_OPTIONS, { value: "blocked", label: "Blocked" }]}
        />
      </Filters>
      <Card flush>
        <Table
          label="Payees"
          rows={rows}
          rowKey={({ id }) => id}
          empty={empty}
          columns={[
            {
              header: "Name",
              cell: ({ id, profile }) => (
                <TextLink quiet href={`/payees/${id}`}>
                  <UntrustedText text={profile.name} />
                </TextLink>
              ),
            },
            {
              header: "Account",
              secondary: true,
              cell: ({ profile }) => (
                <span className="font-mono text-xs whitespace-nowrap">{displayAccount(profile.account)}</span>
              ),
            },
            { header: "Groups", secondary: true, cell: (payee) => payee.groups.join(", ") },
            {
              header: "Account since",
              secondary: true,
              cell: ({ accountSince, accountChanged }) => (
                <>
                  <Time at={accountSince} format="day" />{" "}
                  {accountChanged && <span className="text-warn">(changed)</span>}
                </>
              ),
            },
            { header: "Verified by", cell: (payee) => <VerificationBadge {...payee} /> },
          ]}
        />
        <Pager query={query} next={next} />
      </Card>
      <Live />
    </>
  );
}
