import { Card } from "@/components/ui/card";
import { DescriptionList, Detail } from "@/components/ui/description-list";
import { Money } from "@/components/ui/money";
import { StatusBadge } from "@/components/ui/status-badge";
import { TextLink } from "@/components/ui/text-link";
import { Time } from "@/components/ui/time";
import { UntrustedText } from "@/components/ui/untrusted-text";
import type { Authority } from "@/lib/features/bank";

export function AuthorityCard({
  authority,
  nameOf,
}: {
  authority: Authority;
  nameOf: (person: string) => string;
}) {
  const { intent, operation, status, time, agent, amount, payee, reference, approvals, chain } = authority;
  return (
    <Card title="What was authorized">
      <DescriptionList>
        <Detail term="Intent">
          <TextLink href={`/intents/${intent}`}>{operation}</TextLink> <StatusBadge status={status} />
        </Detail>
        {amount && (
          <Detail term="Amount">
            <Money amount={amount} />
          </Detail>
        )}
        {payee && (
          <Detail term="Payee">
            <UntrustedText text={payee} />
          </Detail>
        )}
        {reference && (
          <Detail term="Reference">
            <UntrustedText text={reference} />
          </Detail>
        )}
        <Detail term="Proposed">
          By {agent}, <Time at={time} />
        </Detail>
        <Detail term="Votes">
          {approvals.length === 0 && "None was needed: it was within the agent’s unattended limits"}
          {approvals.map(({ person, time: at }) => (
            <p key={`${person} ${at}`}>
              {nameOf(person)} approved, <Time at={at} />
            </p>
          ))}
        </Detail>
        <Detail term="Chain">
          <ol className="space-y-1.5">
            {chain.map(({ id, label, agent: holder, issuers }) => (
              <li key={id}>
                <UntrustedText text={label} />
                <p className="text-xs text-muted">
                  {issuers.length > 0
                    ? `Signed by ${issuers.map(nameOf).join(" and ")}`
                    : "Narrowed by its holder"}{" "}
                  for <UntrustedText text={holder} />
                </p>
              </li>
            ))}
          </ol>
        </Detail>
      </DescriptionList>
    </Card>
  );
}
