import { signedIn } from "@/lib/doors/auth/signed-in";
import { currentHost } from "@/lib/doors/server/host";
import { readTrust } from "@/lib/features/evidence";
import { download } from "../../download";

export async function GET() {
  const { gateway, caller } = await signedIn("admin", "auditor");
  return download("trust.json", await readTrust(gateway, caller, currentHost().url));
}
