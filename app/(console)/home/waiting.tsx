import { heldParts } from "@/components/money/wording";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { TextLink } from "@/components/ui/text-link";
import { Time } from "@/components/ui/time";
import { counted } from "@/components/ui/time-format";
import type { SignedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { listPendingChanges } from "@/lib/features/changes";
import { listProposals, PROPOSALS_SHOWN } from "@/lib/features/payees";
import type { HeldNow, Overview } from "@/lib/features/reports";

export async function Waiting({
  gateway,
  caller,
  overview,
  held,
}: SignedIn & { overview: Overview; held: HeldNow }) {
  const { unknown, exceptions, expiring } = overview;
  const changes = unwrapOrRedirect(await listPendingChanges(gateway, caller)).filter(({ lapse }) => !lapse);
  const mine = changes.filter(({ mayCountersign }) => mayCountersign).length;
  const proposals = unwrapOrRedirect(await listProposals(gateway, caller)).length;
  const lines = [
    {
      count: held.count,
      href: held.plans === held.count ? "/plans?status=held" : "/intents?status=held",
      noun: "held item",
      note: held.soonest !== undefined && (
        <>
          {heldParts(held)}. The first expires <Time at={held.soonest} format="relative" />.
        </>
      ),
    },
    {
      count: unknown,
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
