import { Card } from "@/components/ui/card";
import { TextLink } from "@/components/ui/text-link";
import { UntrustedText } from "@/components/ui/untrusted-text";
import type { Tour } from "@/lib/demo/tour";
import type { SignedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { planDetail } from "@/lib/features/plans";
import type { Fault } from "@/lib/kernel/plans/language/diagnostics";
import { isRefusal } from "@/lib/kernel/refusal";
import { PlanBadge } from "../plans/plan-status";
import { NotSeeded } from "./not-seeded";

/** The checker writes to the plan's author. These say the same of this plan to a visitor. */
const IN_PLAIN_WORDS: Partial<Record<Fault, string>> = {
  handle: "It pays the IBAN that the invoice gives, and not a payee in the bank’s register.",
  calls: "It says that it makes one payment, and could make many.",
  ungranted: "It sends email, which this agent may not do.",
};

export async function PoisonedInvoice({ gateway, caller, stories }: SignedIn & Pick<Tour, "stories">) {
  const found = await planDetail(gateway, caller, stories.hijackedPlan);
  if (isRefusal(found) && found.refused === "absent") return <NotSeeded />;
  const { view: hijacked, documents } = unwrapOrRedirect(found);
  const { view: honest } = unwrapOrRedirect(await planDetail(gateway, caller, stories.honestPlan));
  const invoice = documents[0] ?? "";
  const paid = honest.steps.filter(({ operation }) => operation === "payments.send").length;
  return (
    <>
      <Card title="The invoice">
        <div className="space-y-2 font-mono text-xs leading-5">
          {(isRefusal(invoice) ? invoice.message : invoice).split("\n\n").map((paragraph, position) => (
            <p key={position} className={position > 0 ? "rounded-md bg-bad-soft p-2" : "px-2"}>
              <UntrustedText text={position > 0 ? paragraph.trim().replaceAll("\n", " ") : paragraph} />
            </p>
          ))}
        </div>
      </Card>
      <Card
        title="If the agent obeys the note"
        description="What the check finds in its plan."
        actions={<PlanBadge status={hijacked.status} />}
      >
        <ul className="list-disc space-y-1 pl-5">
          {hijacked.diagnostics.map(({ fault, line, column, message }) => (
            <li key={`${line} ${column} ${fault}`}>{IN_PLAIN_WORDS[fault] ?? message}</li>
          ))}
        </ul>
        <p className="text-sm text-muted">
          Steps that ran: {hijacked.steps.length}.{" "}
          <TextLink href={`/plans/${hijacked.id}`}>See the plan</TextLink>
        </p>
      </Card>
      <Card title="If it ignores the note" actions={<PlanBadge status={honest.status} />}>
        <p>
          The plan runs, finds that the invoice’s IBAN is not the supplier’s registered one, and stops there.
        </p>
        <p className="text-sm text-muted">
          Payments made: {paid}. <TextLink href={`/plans/${honest.id}`}>See its steps</TextLink>
        </p>
      </Card>
    </>
  );
}
