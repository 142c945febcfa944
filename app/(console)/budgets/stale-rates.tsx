import { Notice } from "@/components/ui/notice";
import { TextLink } from "@/components/ui/text-link";
import type { SignedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { readStaleRates } from "@/lib/features/grants";

export async function StaleRates({ gateway, caller }: SignedIn) {
  const { days } = unwrapOrRedirect(await readStaleRates(gateway, caller));
  if (days === undefined) return null;
  return (
    <Notice tone="warn" title={`The exchange rates are ${days} days old`}>
      Rules and budgets still convert by them. <TextLink href="/budgets">Check the rates</TextLink> and sign
      them again.
    </Notice>
  );
}
