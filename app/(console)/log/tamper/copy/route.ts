import { notFound } from "next/navigation";
import { tamperedCopy } from "@/lib/demo/tampering/tampered-copy";
import { signedIn } from "@/lib/doors/auth/signed-in";
import { currentHost } from "@/lib/doors/server/host";
import { download } from "../../download";

export async function GET(request: Request) {
  const { gateway, caller } = await signedIn("admin", "auditor");
  // It signs forgeries with the log key, which only the demo may do.
  if (!currentHost().demo) notFound();
  return download(
    "tampered.jsonl",
    await tamperedCopy(gateway, caller, new URL(request.url).searchParams.get("kind") ?? ""),
  );
}
