import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { TextLink } from "@/components/ui/text-link";
import { Time } from "@/components/ui/time";
import { UntrustedText } from "@/components/ui/untrusted-text";
import type { PayeeProposal } from "@/lib/features/payees";
import { displayAccount } from "@/lib/kernel/catalogue/bank-account";
import { Dismiss } from "./dismiss";
import { PayeeDialog } from "./payee-form";

export function Proposals({ proposals, mayEdit }: { proposals: PayeeProposal[]; mayEdit: boolean }) {
  return (
    <Card
      flush
      title="Proposed by agents"
      description="These are an agent’s claims. None can be paid until two people have added it."
    >
      <ul className="divide-y">
        {proposals.map(({ intent, time, agent, payee, idTaken }) => (
          <li key={intent} className="flex flex-wrap items-center gap-x-4 gap-y-2 px-4 py-2.5 text-sm">
            <div className="min-w-0 flex-1 basis-64">
              <p className="flex flex-wrap items-center gap-x-2">
                <UntrustedText text={payee.name} className="font-medium" />
                {idTaken && <Badge tone="bad">Claims the id of a registered payee</Badge>}
              </p>
              <p className="text-xs text-muted">
                <span className="font-mono">{displayAccount(payee.account)}</span> ·{" "}
                <TextLink href={`/intents/${intent}`}>proposed</TextLink> by {agent}{" "}
                <Time at={time} format="relative" />
              </p>
            </div>
            {mayEdit && (
              <div className="flex gap-2">
                <Dismiss intent={intent} />
                <PayeeDialog
                  size="sm"
                  label="Review"
                  title="Add a proposed payee"
                  description="An agent wrote all of this. Confirm the account with the payee, through a contact that you already had."
                  initial={payee}
                />
              </div>
            )}
          </li>
        ))}
      </ul>
    </Card>
  );
}
