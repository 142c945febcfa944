import { asJson } from "@/lib/doors/auth/as-json";
import { signedIn } from "@/lib/doors/auth/signed-in";
import { listQueue } from "@/lib/features/queue";

export async function GET(request: Request) {
  const { gateway, caller } = await signedIn("approver");
  return asJson(await listQueue(gateway, caller, Object.fromEntries(new URL(request.url).searchParams)));
}
