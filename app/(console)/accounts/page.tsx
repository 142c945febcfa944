import { Landmark } from "lucide-react";
import { attributesText } from "@/components/attributes/wording";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Filters, SearchFilter } from "@/components/ui/filters";
import { Live } from "@/components/ui/live";
import { Money } from "@/components/ui/money";
import { PageHeader } from "@/components/ui/page-header";
import { pageOf, Pager } from "@/components/ui/pager";
import { readQuery, type SearchParams } from "@/components/ui/query";
import { Table, type Column } from "@/components/ui/table";
import { signedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { listAccounts, type AccountView } from "@/lib/features/payees";
import { checkRole } from "@/lib/features/realm";
import { displayAccount } from "@/lib/kernel/catalogue/bank-account";
import { foldText } from "@/lib/kernel/catalogue/sealed-action";
import { EditAccount, NewAccount } from "./account-form";

export const metadata = { title: "Accounts" };

const COLUMNS: Column<AccountView>[] = [
  {
    header: "Account",
    cell: ({ name, account, attributes }) => (
      <>
        <p className="font-medium">{name}</p>
        <p className="font-mono text-xs text-muted">{displayAccount(account)}</p>
        {attributes && <p className="text-xs text-muted">{attributesText(attributes)}</p>}
      </>
    ),
  },
  { header: "Id", secondary: true, cell: ({ id }) => <code className="text-xs">{id}</code> },
  { header: "Currency", secondary: true, cell: ({ currency }) => currency },
];

const BALANCE: Column<AccountView> = {
  header: "Sandbox balance",
  numeric: true,
  secondary: true,
  cell: ({ sandboxBalance }) =>
    sandboxBalance ? <Money amount={sandboxBalance} /> : <span className="text-muted">Not used yet</span>,
};

const EDIT: Column<AccountView> = {
  header: "Change",
  numeric: true,
  cell: (account) => <EditAccount account={account} />,
};

export default async function AccountsPage({ searchParams }: { searchParams: SearchParams }) {
  const { gateway, caller } = await signedIn("admin", "auditor");
  const query = await readQuery(searchParams);
  const accounts = unwrapOrRedirect(await listAccounts(gateway, caller));
  const mayEdit = !(await checkRole(gateway, caller, ["admin"]));
  const matching = accounts.filter(({ id, name, account }) =>
    foldText(`${id} ${name} ${displayAccount(account)}`).includes(foldText(query.q ?? "")),
  );
  const { rows, next } = pageOf(matching, ({ id, name }) => `${foldText(name)} ${id}`, query.cursor);
  const empty = query.q ? (
    <EmptyState title="No account matches">Try another name or number.</EmptyState>
  ) : (
    <EmptyState icon={Landmark} title="No account is registered">
      Register the one that payments will come from. At the sandbox bank it opens with a million in play
      money.
    </EmptyState>
  );

  return (
    <>
      <PageHeader
        title="Accounts"
        description="The realm’s own accounts, which agents pay from."
        actions={mayEdit && <NewAccount />}
      />
      <Filters>
        <SearchFilter label="Search accounts" />
      </Filters>
      <Card flush>
        <Table
          label="Accounts"
          rows={rows}
          rowKey={({ id }) => id}
          empty={empty}
          columns={[
            ...COLUMNS,
            ...(accounts.some(({ sandboxBalance }) => sandboxBalance) ? [BALANCE] : []),
            ...(mayEdit ? [EDIT] : []),
          ]}
        />
        <Pager query={query} next={next} />
      </Card>
      <Live />
    </>
  );
}
