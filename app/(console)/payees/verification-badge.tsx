import { Badge } from "@/components/ui/badge";
import type { PayeeTerms } from "@/lib/kernel/payees/payee-terms";
import { VERIFIED_BY } from "./wording";

export function VerificationBadge({ verification, blocked }: Pick<PayeeTerms, "verification" | "blocked">) {
  if (blocked) return <Badge tone="bad">Blocked</Badge>;
  return verification === "unverified" ? (
    <Badge tone="warn">{VERIFIED_BY.unverified}</Badge>
  ) : (
    VERIFIED_BY[verification]
  );
}
