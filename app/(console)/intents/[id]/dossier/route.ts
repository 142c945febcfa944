import { asJson } from "@/lib/doors/auth/as-json";
import { signedIn } from "@/lib/doors/auth/signed-in";
import { readDossier } from "@/lib/features/queue";

export async function GET(_request: Request, { params }: { params: Promise<{ id: string }> }) {
  const { gateway, caller } = await signedIn("admin", "approver", "auditor");
  return asJson(await readDossier(gateway, caller, (await params).id));
}
