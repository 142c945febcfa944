import { asJson } from "@/lib/doors/auth/as-json";
import { signedIn } from "@/lib/doors/auth/signed-in";
import { searchAll } from "@/lib/features/reports";

export async function GET(request: Request) {
  const { gateway, caller } = await signedIn("admin", "approver", "auditor");
  return asJson(await searchAll(gateway, caller, new URL(request.url).searchParams.get("q") || " "));
}
