import { Tabs } from "@/components/ui/tabs";
import type { SignedIn } from "@/lib/doors/auth/signed-in";
import { checkRole } from "@/lib/features/realm";

export async function PlanTabs({ gateway, caller, current }: SignedIn & { current: string }) {
  const mayPlay = !(await checkRole(gateway, caller, ["admin", "auditor"]));
  const tabs = [
    { href: "/plans", label: "Submitted" },
    ...(mayPlay ? [{ href: "/plans/playground", label: "Playground" }] : []),
    { href: "/plans/libraries", label: "Libraries" },
  ];
  return <Tabs label="Plans" tabs={tabs.map((tab) => ({ ...tab, current: tab.href === current }))} />;
}
