import { Repeat } from "lucide-react";
import { StopButton } from "@/components/stops/stop-button";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Money } from "@/components/ui/money";
import { PageHeader } from "@/components/ui/page-header";
import { Pager } from "@/components/ui/pager";
import { readQuery, type SearchParams } from "@/components/ui/query";
import { Table, type Column } from "@/components/ui/table";
import { TextLink } from "@/components/ui/text-link";
import { Time } from "@/components/ui/time";
import { UntrustedText } from "@/components/ui/untrusted-text";
import { signedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { listStandingOrders, type StandingOrderView } from "@/lib/features/standing-orders";
import { OrderStatus } from "./order-status";

export const metadata = { title: "Standing orders" };

const COLUMNS: Column<StandingOrderView>[] = [
  {
    header: "To",
    cell: ({ id, title, agent, account }) => (
      <>
        <TextLink quiet href={`/intents/${id}`}>
          <UntrustedText text={title} />
        </TextLink>
        <span className="block text-xs text-muted">
          {agent}
          {account && `, from ${account}`}
        </span>
      </>
    ),
  },
  { header: "Status", cell: (order) => <OrderStatus order={order} /> },
  {
    header: "Payments",
    secondary: true,
    cell: ({ progress, payments, every }) => (
      <>
        {progress && `${progress.paid} paid of `}
        {payments}
        {every && `, ${every}ly`} {!!progress?.missed && <Badge tone="bad">{progress.missed} missed</Badge>}
      </>
    ),
  },
  { header: "Next", secondary: true, cell: ({ next }) => next && <Time at={next} format="day" /> },
  { header: "Each", numeric: true, cell: ({ amount }) => <Money amount={amount} /> },
  {
    header: "Stop",
    numeric: true,
    cell: ({ id, mayStop }) => (
      <StopButton size="sm" what="this standing order" target={{ intents: [id] }} hidden={!mayStop} />
    ),
  },
];

export default async function StandingOrdersPage({ searchParams }: { searchParams: SearchParams }) {
  const { gateway, caller } = await signedIn("admin", "approver", "auditor");
  const query = await readQuery(searchParams);
  const { items, next } = unwrapOrRedirect(await listStandingOrders(gateway, caller, query.cursor));
  return (
    <>
      <PageHeader
        title="Standing orders"
        description="Each counted in full against its grant when it was made. Its bank goes on paying it through a freeze, a revocation or a block."
      />
      <Card flush>
        <Table
          label="Standing orders"
          rows={items}
          rowKey={({ id }) => id}
          columns={COLUMNS}
          empty={
            <EmptyState icon={Repeat} title="There are no standing orders">
              Those that agents make are listed here until their last payment.
            </EmptyState>
          }
        />
        <Pager query={query} next={next} />
      </Card>
    </>
  );
}
