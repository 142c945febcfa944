import { Fragment } from "react";
import { DescriptionList, Detail } from "@/components/ui/description-list";
import { counted } from "@/components/ui/time-format";
import { UntrustedText } from "@/components/ui/untrusted-text";
import type { AuthorityView } from "@/lib/features/queue";
import { displayMoney } from "@/lib/kernel/money/display";
import { Origin, Section } from "./section";

function describe({ each, total, count }: AuthorityView["remaining"][number]["limits"]): string {
  const parts = [
    each && `${displayMoney(each)} in one action`,
    total && `${displayMoney(total)} in all`,
    count !== undefined && counted(count, "more action"),
  ];
  return count === 0 ? "Nothing" : parts.filter(Boolean).join(", ") || "No limit";
}

export function Authority({
  agent,
  chain,
  remaining,
  names,
}: AuthorityView & { names: Record<string, string> }) {
  return (
    <>
      {remaining.length > 0 && (
        <Section title="What remains of its limits" origin="computed">
          <DescriptionList>
            {remaining.map(({ limits, unattended }, position) => (
              <Fragment key={position}>
                <Detail term="With approval">{describe(limits)}</Detail>
                <Detail term="Unattended">{describe(unattended)}</Detail>
              </Fragment>
            ))}
          </DescriptionList>
        </Section>
      )}
      <Section title="On whose authority" origin="record">
        <ol className="ml-1 space-y-2 border-l pl-4">
          {chain.toReversed().map(({ id, label, holder, issuers }) => (
            <li
              key={id}
              className="relative before:absolute before:top-1.5 before:-left-5 before:size-1.75 before:rounded-full before:bg-edge"
            >
              <UntrustedText text={holder} className="font-medium" /> holds{" "}
              <UntrustedText text={`“${label}”`} />
              <p className="text-xs text-muted">
                {issuers.length > 0
                  ? `Signed by ${issuers.map((person) => names[person]).join(" and ")}`
                  : "Narrowed by the agent above it, in its own words"}
              </p>
            </li>
          ))}
        </ol>
        <DescriptionList>
          <Detail term="Owner">{names[agent.owner]}</Detail>
          <Detail term="Model">
            <div className="flex justify-between gap-3">
              <UntrustedText text={agent.model ?? "Not declared"} />
              <Origin of="claim" />
            </div>
          </Detail>
        </DescriptionList>
      </Section>
    </>
  );
}
