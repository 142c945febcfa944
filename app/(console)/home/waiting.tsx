import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { TextLink } from "@/components/ui/text-link";
import { Time } from "@/components/ui/time";
import { counted } from "@/components/ui/time-format";
import type { SignedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { listPendingChanges } from "@/lib/features/changes";
import { listProposals, PROPOSALS_SHOWN } from "@/lib/features/payees";
import type { Overview } from "@/lib/features/reports";
import { displayMoney } from "@/lib/kernel/money/display";

export async function Waiting({ gateway, caller, overview }: SignedIn & { overview: Overview }) {
  const { held, heldPlans, exceptions, expiring } = overview;
  const changes = unwrapOrRedirect(await listPendingChanges(gateway, caller)).filter(({ lapse }) => !lapse);
  const mine = changes.filter(({ mayCountersign }) => mayCountersign).length;
  const proposals = unwrapOrRedirect(await listProposals(gateway, caller)).length;
  const lines = [
    {
      count: held.count,
      href: "/intents?status=held",
      noun: "held intent",
      note: held.count > 0 && (
        <>
          {held.totals.map((total) => `${displayMoney(total)}. `)}The first expires{" "}
          <Time at={held.soonest} format="relative" />.
        </>
      ),
    },
    {
      count: heldPlans,
      href: "/plans?status=held",
      noun: "held plan",
      note: "Each needs one approval as a whole.",
    },
    {
      count: held.unknown,
      href: "/intents?status=unknown",
      noun: "unknown outcome",
      note: "The connector has not said whether it acted.",
    },
    {
      count: exceptions,
      href: "/reconciliation",
      noun: "open exception",
      note: "The bank’s statements and the log disagree.",
    },
    {
      count: changes.length,
      href: "/changes",
      noun: "pending change",
      note: mine > 0 ? `You can countersign ${mine}.` : "Waiting for another admin.",
    },
    {
      count: proposals,
      href: "/payees",
      noun: "proposed payee",
      note:
        proposals === PROPOSALS_SHOWN
          ? "There may be more behind these."
          : "An agent asks to add to the register.",
    },
    {
      count: expiring,
      href: "/grants?status=expiring",
      noun: "expiring grant",
      note: "Less than 14 days are left.",
    },
  ].filter(({ count }) => count > 0);

  return (
    <Card flush title="Waiting">
      {lines.length === 0 && <EmptyState title="Nothing waits for a person" />}
      <ul className="divide-y text-sm">
        {lines.map(({ count, href, noun, note }) => (
          <li key={noun} className="px-4 py-2.5">
            <TextLink href={href}>{counted(count, noun)}</TextLink>
            <p className="text-muted">{note}</p>
          </li>
        ))}
      </ul>
    </Card>
  );
}
