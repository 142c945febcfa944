import { Filters, SearchFilter } from "@/components/ui/filters";
import { PageHeader } from "@/components/ui/page-header";
import { Tabs } from "@/components/ui/tabs";
import type { SignedIn } from "@/lib/doors/auth/signed-in";
import type { PendingView } from "@/lib/features/changes";
import { READERS } from "@/lib/features/evidence";
import { checkRole } from "@/lib/features/realm";

interface ChangesHeaderProps extends SignedIn {
  current: "/changes" | "/changes?show=mine" | "/changes/made";
  pending: PendingView[];
}

export async function ChangesHeader({ gateway, caller, current, pending }: ChangesHeaderProps) {
  const mine = pending.filter(({ mayCountersign }) => mayCountersign);
  const mayReadLog = !(await checkRole(gateway, caller, READERS));
  const tabs = [
    { href: "/changes", label: "Pending", count: pending.length },
    { href: "/changes?show=mine", label: "Mine to sign", count: mine.length },
    ...(mayReadLog ? [{ href: "/changes/made", label: "Made" }] : []),
  ];
  return (
    <>
      <PageHeader
        title="Changes"
        description="A change takes effect when a second person signs it. One admin alone can only take authority away."
      />
      <Tabs label="Changes to show" tabs={tabs.map((tab) => ({ ...tab, current: tab.href === current }))} />
      <Filters>
        <SearchFilter label="Search changes" />
      </Filters>
    </>
  );
}
