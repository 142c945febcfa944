import type { ReactNode } from "react";
import { PageHeader } from "@/components/ui/page-header";
import { Tabs } from "@/components/ui/tabs";
import { currentHost } from "@/lib/doors/server/host";

const TABS = {
  "/log": "Entries",
  "/log/exports": "Exports",
  "/log/witnesses": "Witnesses",
  "/log/keys": "Keys",
  "/log/retention": "Retention",
  "/log/tamper": "Tamper with a copy",
};

export function LogHeader({ at, actions }: { at: keyof typeof TABS; actions?: ReactNode }) {
  const tabs = Object.entries(TABS)
    .filter(([href]) => href !== "/log/tamper" || currentHost().demo)
    .map(([href, label]) => ({ href, label, current: href === at }));
  return (
    <>
      <PageHeader
        title="Log"
        description="Every decision and every change of authority, in order and signed."
        actions={actions}
      />
      <Tabs label="Log" tabs={tabs} />
    </>
  );
}
