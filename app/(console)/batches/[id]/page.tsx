import { signedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { readBatchDossier } from "@/lib/features/batches";
import { BatchReview } from "./batch-review";

export const metadata = { title: "Batch" };

export default async function BatchPage({ params }: { params: Promise<{ id: string }> }) {
  const { gateway, caller } = await signedIn("admin", "approver", "auditor");
  const batch = unwrapOrRedirect(await readBatchDossier(gateway, caller, (await params).id));
  return <BatchReview key={batch.id} batch={batch} />;
}
