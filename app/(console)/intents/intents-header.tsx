import type { ReactNode } from "react";
import { PageHeader } from "@/components/ui/page-header";
import { Tabs } from "@/components/ui/tabs";

const VIEWS = {
  "/intents": "All",
  "/intents?status=scheduled": "Scheduled",
  "/intents/flagged": "Flagged for review",
};

export function IntentsHeader({ current, actions }: { current: keyof typeof VIEWS; actions?: ReactNode }) {
  return (
    <>
      <PageHeader
        title="Intents"
        description="Everything that agents have proposed, and what became of it."
        actions={actions}
      />
      <Tabs
        label="Intents"
        tabs={Object.entries(VIEWS).map(([href, label]) => ({ href, label, current: href === current }))}
      />
    </>
  );
}
