import { signedIn } from "@/lib/doors/auth/signed-in";
import { exportView } from "@/lib/features/reports";
import { download } from "../../log/download";

export async function GET(request: Request) {
  const { gateway, caller } = await signedIn("admin", "approver", "auditor");
  const view = Object.fromEntries(new URL(request.url).searchParams);
  return download("intents.csv", await exportView(gateway, caller, view));
}
