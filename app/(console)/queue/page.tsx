import { readQuery, type SearchParams } from "@/components/ui/query";
import { signedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { listQueue, readDossier } from "@/lib/features/queue";
import { isRefusal } from "@/lib/kernel/refusal";
import { Desk } from "./desk";

export const metadata = { title: "Queue" };

export default async function QueuePage({ searchParams }: { searchParams: SearchParams }) {
  const { gateway, caller } = await signedIn("approver");
  const { open, ...filter } = await readQuery(searchParams);
  const queue = unwrapOrRedirect(await listQueue(gateway, caller, filter));
  const dossier = await readDossier(gateway, caller, open ?? queue.rows[0]?.id ?? "");
  return <Desk filter={filter} initial={queue} dossier={isRefusal(dossier) ? undefined : dossier} />;
}
