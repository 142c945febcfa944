import { signedIn } from "@/lib/doors/auth/signed-in";
import { exportAs } from "@/lib/features/evidence";
import { isRefusal } from "@/lib/kernel/refusal";
import { download } from "../download";

const EXTENSIONS = { bundle: "jsonl", feed: "ndjson", csv: "csv", pack: "html" };

export async function GET(request: Request) {
  const { gateway, caller } = await signedIn("admin", "auditor");
  const exported = await exportAs(gateway, caller, Object.fromEntries(new URL(request.url).searchParams));
  if (isRefusal(exported)) return download("", exported);
  const { form, part, size, redact, text } = exported;
  return download(
    `procura-${gateway.id}-${part?.of ?? "log"}-${size}${redact ? "-redacted" : ""}.${EXTENSIONS[form]}`,
    text,
  );
}
