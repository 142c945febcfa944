import { ShiftTable } from "@/components/exposure/shift-table";
import { BackTestCard } from "@/components/policy/back-test-card";
import { Card } from "@/components/ui/card";
import { DescriptionList, Detail } from "@/components/ui/description-list";
import { Notice } from "@/components/ui/notice";
import { TextLink } from "@/components/ui/text-link";
import { UntrustedText } from "@/components/ui/untrusted-text";
import { previewGrantChange, termNames } from "@/lib/features/grants";
import { isRefusal } from "@/lib/kernel/refusal";
import type { ChangeProps, ChangeViews } from "../changes/views/change-view";
import { TermsCard } from "./terms-card";

async function GrantChange({ change, gateway, caller }: ChangeProps<"grant.issue" | "grant.renew">) {
  const preview = await previewGrantChange(gateway, caller, change);
  const { terms } = change;
  if (isRefusal(preview)) return <TermsCard terms={terms} names={await termNames(gateway, [terms])} />;
  const { holder, current, parent } = preview;
  const against = current
    ? ({ terms: current, as: "before" } as const)
    : parent && ({ terms: parent, as: "parent" } as const);
  const names = await termNames(gateway, [terms, against?.terms]);
  const strangers = terms.permissions
    .flatMap(({ payees }) => (Array.isArray(payees) ? payees : []))
    .filter((id) => !names.payees.has(id));
  return (
    <>
      {terms.task && strangers.length > 0 && (
        <Notice tone="warn" title={`Not in the register: ${[...new Set(strangers)].join(", ")}`}>
          The grant would cover whoever is later registered under such an id.
        </Notice>
      )}
      <Card
        title="Worst-case unattended loss"
        description="The most that can be committed with no person’s approval, before and after."
      >
        <div className="grid gap-x-10 gap-y-4 md:grid-cols-2">
          <ShiftTable label="The whole realm" shift={preview.realm} />
          <ShiftTable label={holder.name} shift={preview.agent} />
        </div>
      </Card>
      {change.kind === "grant.renew" && <BackTestCard title="History under it" changes={[change]} />}
      <Card title="Who holds it">
        <DescriptionList>
          <Detail term="Agent">
            <TextLink href={`/agents/${holder.id}`}>{holder.name}</TextLink> ({holder.id})
          </Detail>
          {change.kind === "grant.renew" ? (
            <Detail term="Renews">
              <TextLink href={`/grants/${change.grant}`}>{current!.label}</TextLink>, which keeps its usage,
              its children and its held intents
            </Detail>
          ) : (
            <Detail term="Derived from">
              {parent ? (
                <TextLink href={`/grants/${change.parent}`}>
                  <UntrustedText text={parent.label} />
                </TextLink>
              ) : (
                "Nothing: this is a new root, and its limits add to all others"
              )}
            </Detail>
          )}
        </DescriptionList>
      </Card>
      <TermsCard terms={terms} against={against} names={names} />
    </>
  );
}

export const GRANT_VIEWS = {
  "grant.issue": {
    shows: ["parent", "agent", "terms"],
    title: async ({ agent, terms }, nameOf) =>
      `${terms.task ? "Grant the task" : "Issue the grant"} “${terms.label}” to ${await nameOf("agent", agent)}`,
    Body: GrantChange,
  },
  "grant.renew": {
    shows: ["grant", "terms"],
    title: ({ terms }) => `Renew the grant “${terms.label}”`,
    Body: GrantChange,
  },
  "grant.revoke": {
    shows: ["grant"],
    title: async ({ grant }, nameOf) => `Revoke the grant “${await nameOf("grant", grant)}”`,
  },
} satisfies Partial<ChangeViews>;
