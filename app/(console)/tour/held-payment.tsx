import { IntentDetail } from "@/components/intent/intent-detail";
import { Card } from "@/components/ui/card";
import { Live } from "@/components/ui/live";
import type { SignedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { readDossier } from "@/lib/features/queue";
import { isRefusal } from "@/lib/kernel/refusal";
import { NotSeeded } from "./not-seeded";

/** The queue's own pane. */
export async function HeldPayment({ gateway, caller, id }: SignedIn & { id: string }) {
  const dossier = await readDossier(gateway, caller, id);
  if (isRefusal(dossier) && dossier.refused === "absent") return <NotSeeded />;
  return (
    <Card flush>
      <IntentDetail id={id} initial={unwrapOrRedirect(dossier)} mayComment={false} />
      <Live />
    </Card>
  );
}
