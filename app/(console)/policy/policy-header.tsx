import { Pencil } from "lucide-react";
import { ButtonLink } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { Tabs } from "@/components/ui/tabs";

const TABS = [
  { href: "/policy", label: "Rules" },
  { href: "/policy/attributes", label: "Attributes" },
  { href: "/policy/try", label: "Try an action" },
  { href: "/policy/versions", label: "Versions" },
  { href: "/policy/shadow", label: "Shadow" },
];

export function PolicyHeader({ at, isAdmin, pending }: { at: string; isAdmin: boolean; pending: string[] }) {
  return (
    <>
      <PageHeader
        title="Policy"
        description="Rules that every action must pass, on top of its grant. A denial wins, holds add up, and nothing happens unless a rule allows it."
        actions={
          isAdmin && (
            <ButtonLink href="/policy/edit" variant="primary">
              <Pencil aria-hidden /> Edit policy
            </ButtonLink>
          )
        }
      />
      {pending.map((id) => (
        <Notice
          key={id}
          tone="accent"
          action={
            <ButtonLink size="sm" href={`/changes/${id}`}>
              See the change
            </ButtonLink>
          }
        >
          A new version waits for a second admin.
        </Notice>
      ))}
      <Tabs label="Policy" tabs={TABS.map((tab) => ({ ...tab, current: tab.href === at }))} />
    </>
  );
}
