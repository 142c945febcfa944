import { signedIn } from "@/lib/doors/auth/signed-in";
import { uploadBankFile, type ImportProgress } from "@/lib/features/bank";
import { refuse } from "@/lib/kernel/refusal";

const failed = refuse(
  "unavailable",
  "import_failed",
  "The import stopped part of the way. Import the file again to finish it",
);

/** Takes a bank file as the body. It answers in JSON Lines: progress, and then the result. */
export async function POST(request: Request) {
  const { gateway, caller } = await signedIn("admin", "approver");
  const name = new URL(request.url).searchParams.get("name") ?? "upload";
  const bytes = (request.body ?? []) as AsyncIterable<Uint8Array>;
  const { readable, writable } = new TextEncoderStream();
  const writer = writable.getWriter();
  // The import carries on if the person leaves the page.
  const send = (line: object) => void writer.write(`${JSON.stringify(line)}\n`).catch(() => undefined);
  let percent = -1;

  function onProgress(progress: ImportProgress) {
    if (percent !== (percent = Math.floor(progress.fraction * 100))) send({ progress });
  }

  void uploadBankFile(gateway, caller, name, bytes, onProgress)
    .catch((error: unknown) => {
      gateway.log.error({ err: error }, "A bank file could not be imported");
      return failed;
    })
    .then((result) => {
      send({ result });
      return writer.close().catch(() => undefined);
    });
  // `no-transform` keeps compression from holding the progress back.
  const headers = { "content-type": "application/jsonl", "cache-control": "no-store, no-transform" };
  return new Response(readable, { headers });
}
