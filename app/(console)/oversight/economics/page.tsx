import { redirect } from "next/navigation";
import { readQuery, type SearchParams } from "@/components/ui/query";
import { signedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { readMeasurements, readPanels } from "@/lib/features/oversight";
import { readPolicy } from "@/lib/features/policy";
import { outlinePolicy } from "@/lib/features/policy/browser";
import { OversightHeader } from "../oversight-header";
import { Economics } from "./economics";

export const metadata = { title: "When review pays" };

export default async function EconomicsPage({ searchParams }: { searchParams: SearchParams }) {
  const { gateway, caller } = await signedIn("admin", "auditor");
  const realm = unwrapOrRedirect(await readPanels(gateway, caller));
  if (realm.panels.length === 0) redirect("/oversight");
  const { panels, harm } = unwrapOrRedirect(await readMeasurements(gateway, caller));
  const { version, content, vocabulary, isAdmin } = unwrapOrRedirect(await readPolicy(gateway, caller));
  const rules = outlinePolicy(gateway.policy, content.text).map(({ start, end, summary }) => ({
    start,
    end,
    id: summary!.id,
  }));
  const currencies = vocabulary.currencies.length > 0 ? vocabulary.currencies : ["EUR"];
  return (
    <>
      <OversightHeader at="/oversight/economics" realm={realm} />
      <Economics
        initial={await readQuery(searchParams)}
        {...{ panels, harm, currencies }}
        groups={vocabulary.groups}
        inForce={{ version, content, rules, isAdmin }}
      />
    </>
  );
}
