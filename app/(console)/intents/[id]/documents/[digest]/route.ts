import { Readable } from "node:stream";
import { signedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { openCaseDocument } from "@/lib/features/queue";

const EXTENSIONS = {
  "application/pdf": "pdf",
  "image/png": "png",
  "image/jpeg": "jpg",
  "text/plain": "txt",
  "application/octet-stream": "bin",
};

/** Always a download, under a name and a type of our choosing, so an agent's file never runs as a page. */
export async function GET(
  _request: Request,
  { params }: { params: Promise<{ id: string; digest: string }> },
) {
  const { gateway, caller } = await signedIn("admin", "approver", "auditor");
  const { id, digest } = await params;
  const { type, bytes, parts } = unwrapOrRedirect(await openCaseDocument(gateway, caller, id, digest));
  return new Response(Readable.toWeb(Readable.from(parts, { objectMode: false })) as ReadableStream, {
    headers: {
      "content-type": type,
      "content-length": String(bytes),
      "content-disposition": `attachment; filename="document-${digest.slice(0, 12)}.${EXTENSIONS[type]}"`,
      "cache-control": "no-store",
    },
  });
}
