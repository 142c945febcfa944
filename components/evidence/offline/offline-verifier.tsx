import { useEffect, useState, type DragEvent } from "react";
import { Card } from "@/components/ui/card";
import { Input } from "@/components/ui/control";
import { Logo } from "@/components/ui/logo";
import { tidyNote } from "@/lib/formats/tlog/tidy-note";
import { AnswerView } from "../answer-view";
import { useVerifier } from "../use-verifier";

/** Keys and checkpoints are short. Only this much of a file that was mistaken for one is read. */
const SHORT_BYTES = 64 * 1024;

const SLOTS = {
  trust: { label: "Pinned keys", hint: "The trust.json that you obtained apart from the bundle." },
  bundle: { label: "Bundle or receipt", hint: "From procura export, or the console’s Log pages." },
  latest: {
    label: "Another checkpoint (optional)",
    hint: "From a witness or an earlier audit. The bundle must extend it.",
  },
};

type Slot = keyof typeof SLOTS;

const textOf = (file: File) => file.slice(0, SHORT_BYTES).text();

async function slotFor(file: File): Promise<Slot> {
  const start = (await textOf(file)).trimStart();
  if (/^\{\s*"format"|^c2sp\.org/.test(start)) return "bundle";
  if (start.includes('"genesis"')) return "trust";
  return /^\S+\r?\n\d+\r?\n/.test(start) ? "latest" : "bundle";
}

export function OfflineVerifier({ workerUrl, version }: { workerUrl: string; version: string }) {
  const [files, setFiles] = useState<Partial<Record<Slot, File>>>({});
  const { answer, start } = useVerifier(workerUrl);
  const { trust, bundle, latest } = files;

  useEffect(() => {
    if (!trust || !bundle) return;
    let current = true;
    void Promise.all([textOf(trust), latest && textOf(latest)]).then(([keys, note]) => {
      if (current)
        start({
          kind: "file",
          trust: keys,
          file: bundle,
          latest: note === undefined ? [] : [tidyNote(note)],
        });
    });
    return () => void (current = false);
  }, [trust, bundle, latest, start]);

  const choose = (slot: Slot, file: File | undefined) => setFiles((before) => ({ ...before, [slot]: file }));

  async function drop(event: DragEvent) {
    event.preventDefault();
    for (const file of [...event.dataTransfer.files]) {
      const [slot, only] = [await slotFor(file), new DataTransfer()];
      only.items.add(file);
      (document.getElementById(slot) as HTMLInputElement).files = only.files;
      choose(slot, file);
    }
  }

  return (
    <main onDragOver={(event) => event.preventDefault()} onDrop={drop} className="min-h-dvh px-4 py-10">
      <div className="mx-auto max-w-4xl space-y-5">
        <Logo className="size-8" />
        <div>
          <h1 className="text-xl font-semibold tracking-tight">Verify a log</h1>
          <p className="mt-0.5 text-muted">
            Choose the files, or drop them anywhere on this page. Every signature is checked and every entry
            decided again, here: the page is not allowed to use the network.
          </p>
        </div>
        <Card>
          <div className="grid gap-4 md:grid-cols-3">
            {(Object.keys(SLOTS) as Slot[]).map((slot) => (
              <div key={slot} className="min-w-0">
                <label htmlFor={slot} className="mb-1 block text-sm font-medium">
                  {SLOTS[slot].label}
                </label>
                <Input
                  id={slot}
                  type="file"
                  aria-describedby={`${slot}-hint`}
                  onChange={({ target }) => choose(slot, target.files![0])}
                />
                <p id={`${slot}-hint`} className="mt-1 text-xs text-muted">
                  {SLOTS[slot].hint}
                </p>
              </div>
            ))}
          </div>
        </Card>
        {trust && bundle && answer && (
          <Card title="Result">
            <AnswerView answer={answer} />
          </Card>
        )}
        <p className="text-xs text-muted">
          Verifier {version}. A page that the operator serves is only as honest as the operator. This one is a
          single file: build it from the source, keep it, and open it from your own disk.
        </p>
      </div>
    </main>
  );
}
