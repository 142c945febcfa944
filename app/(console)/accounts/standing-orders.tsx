import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { Money } from "@/components/ui/money";
import { Table } from "@/components/ui/table";
import { TextLink } from "@/components/ui/text-link";
import { Time } from "@/components/ui/time";
import type { SignedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { profileNames } from "@/lib/features/grants";
import { listStandingOrders } from "@/lib/features/payees";

export async function StandingOrders({ gateway, caller }: SignedIn) {
  const orders = unwrapOrRedirect(await listStandingOrders(gateway, caller));
  if (orders.length === 0) return null;
  const payees = await profileNames(
    gateway,
    "payee",
    orders.flatMap(({ payee }) => payee ?? []),
  );
  const accounts = await profileNames(
    gateway,
    "account",
    orders.map(({ account }) => account),
  );
  return (
    <Card
      flush
      title="Standing orders at the sandbox bank"
      description="Each counted in full against its grant when it was created. The bank pays them from then on, even during a freeze."
    >
      <Table
        label="Standing orders"
        rows={orders}
        rowKey={({ id }) => id}
        columns={[
          {
            header: "To",
            cell: ({ id, payee = id }) => (
              <TextLink quiet href={`/intents/${id}`}>
                {payees.get(payee) ?? payee}
              </TextLink>
            ),
          },
          { header: "From", secondary: true, cell: ({ account }) => accounts.get(account) },
          { header: "Every", secondary: true, cell: ({ every }) => (every === "week" ? "Week" : "Month") },
          {
            header: "Paid",
            cell: ({ due, missed, payments }) => (
              <>
                {due - missed} of {payments} {missed > 0 && <Badge tone="bad">{missed} missed</Badge>}
              </>
            ),
          },
          { header: "Next", secondary: true, cell: ({ next }) => <Time at={next} format="day" /> },
          { header: "Each", numeric: true, cell: ({ amount }) => <Money amount={amount} /> },
        ]}
      />
    </Card>
  );
}
