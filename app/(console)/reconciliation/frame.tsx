import type { ReactNode } from "react";
import { ButtonLink } from "@/components/ui/button";
import { Live } from "@/components/ui/live";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { Tabs } from "@/components/ui/tabs";
import { UntrustedText } from "@/components/ui/untrusted-text";
import type { Overview } from "@/lib/features/bank";
import { DismissFile } from "./dismiss-file";
import { DropZone } from "./drop-zone";

/** What the views of reconciliation have around them. `at` is the path and query that name the view. */
export function Frame({ overview, at, children }: { overview: Overview; at: string; children: ReactNode }) {
  const tabs = [
    { path: "", label: "Open exceptions", count: overview.open },
    { path: "?view=all", label: "All lines" },
    { path: "/unknown", label: "Unknown outcomes", count: overview.unknown },
    { path: "/expected", label: "Expected debits" },
    { path: "/files", label: "Files" },
  ];
  return (
    <>
      <PageHeader
        title="Reconciliation"
        description="Every debit on the bank’s statements, with the authority behind it or the lack of one."
        actions={overview.mayReconcile && <ButtonLink href="/payment-run">Import a payment run</ButtonLink>}
      />
      {overview.mayReconcile && <DropZone />}
      {overview.unimported.map(({ name, why }) => (
        <Notice
          key={name}
          tone="bad"
          title="A file from the bank could not be imported"
          action={overview.mayReconcile && <DismissFile name={name} />}
        >
          <UntrustedText text={`${name}\n${why}`} />
          <p className="text-muted">
            Move it back to the inbox once the cause is put right. Dismissing keeps the file.
          </p>
        </Notice>
      ))}
      <Tabs
        label="Reconciliation"
        tabs={tabs.map(({ path, ...tab }) => ({
          ...tab,
          href: `/reconciliation${path}`,
          current: path === at,
        }))}
      />
      {children}
      <Live />
    </>
  );
}
