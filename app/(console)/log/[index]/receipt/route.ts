import { signedIn } from "@/lib/doors/auth/signed-in";
import { entryReceipt } from "@/lib/features/evidence";
import { download } from "../../download";

export async function GET(_request: Request, { params }: { params: Promise<{ index: string }> }) {
  const { gateway, caller } = await signedIn();
  const { index } = await params;
  return download(`entry-${Number(index)}.tlog-proof`, await entryReceipt(gateway, caller, index));
}
