"use client";

import { clsx } from "clsx";
import { FileUp } from "lucide-react";
import { useRouter } from "next/navigation";
import { useState } from "react";
import { Button, ButtonLink } from "@/components/ui/button";
import { Meter } from "@/components/ui/meter";
import { Notice } from "@/components/ui/notice";
import { UntrustedText } from "@/components/ui/untrusted-text";
import type { Imported } from "@/lib/features/bank";
import { isException } from "@/lib/kernel/bank/outcome";
import { isRefusal, type Refusal } from "@/lib/kernel/refusal";
import { sendFile, type Progress } from "./send-file";
import { countsText } from "./wording";

const STAGES = {
  uploading: "Uploading",
  checking: "Checking",
  indexing: "Preparing to match",
  matching: "Matching",
};

function Result({ name, result, dismiss }: { name: string; result: Imported | Refusal; dismiss(): void }) {
  if (isRefusal(result)) {
    return (
      <Notice
        tone="bad"
        title={`${name} was not imported`}
        action={
          <Button size="sm" onClick={dismiss}>
            Dismiss
          </Button>
        }
      >
        <UntrustedText text={result.message} />
      </Notice>
    );
  }
  const { isNew, digest, counts, known, accepted, warnings } = result;
  const action = (
    <ButtonLink size="sm" href={`/reconciliation?view=all&file=${digest}`}>
      Show its lines
    </ButtonLink>
  );
  if (!isNew)
    return (
      <Notice title={`${name} has been imported before`} action={action}>
        Nothing in it was counted again.
      </Notice>
    );
  const summary = [
    countsText(counts),
    accepted > 0 && `Accepted by the bank: ${accepted}`,
    known > 0 && `Already known: ${known}`,
  ];
  const needsLook = warnings.length > 0 || Object.keys(counts).some(isException);
  return (
    <Notice tone={needsLook ? "warn" : "good"} title={`${name} was imported`} action={action}>
      <UntrustedText
        text={[summary.filter(Boolean).join(" · ") || "It holds nothing new.", ...warnings].join("\n")}
      />
    </Notice>
  );
}

export function DropZone() {
  const router = useRouter();
  const [isOver, setOver] = useState(false);
  const [current, setCurrent] = useState<Progress & { name: string }>();
  const [results, setResults] = useState<{ name: string; result: Imported | Refusal }[]>([]);

  async function importAll(input: HTMLInputElement) {
    const files = [...input.files!];
    input.value = "";
    setOver(false);
    setResults([]);
    for (const file of files) {
      const { name } = file;
      setCurrent({ name, stage: "uploading", fraction: 0 });
      const result = await sendFile(file, (progress) => setCurrent({ name, ...progress }));
      setResults((earlier) => [...earlier, { name, result }]);
      router.refresh();
    }
    setCurrent(undefined);
  }

  return (
    <div className="space-y-2">
      <div
        className={clsx(
          "relative flex min-h-16 items-center gap-3 rounded-lg border border-dashed border-edge px-4 py-3 text-sm has-focus-visible:outline-2 has-focus-visible:outline-accent",
          isOver ? "bg-accent-soft" : "bg-surface hover:bg-sunken",
        )}
      >
        <FileUp aria-hidden className="size-5 shrink-0 text-muted" />
        <div className="min-w-0 flex-1">
          <p role="status" className="truncate font-medium">
            {current ? `${STAGES[current.stage]} ${current.name}` : "Drop in a bank statement, or choose one"}
          </p>
          {current ? (
            <Meter label="Progress" tone="accent" value={current.fraction} max={1} className="mt-1.5" />
          ) : (
            <p className="text-muted">
              camt.052, 053 or 054, MT940, BAI2, pain.002, or a ZIP of them, up to 200 MB. Nothing counts
              twice.
            </p>
          )}
        </div>
        {/* A file input takes drops by itself, so it covers the whole zone. */}
        <input
          type="file"
          multiple
          aria-label="Bank files"
          disabled={current !== undefined}
          className="absolute inset-0 size-full cursor-pointer opacity-0"
          onDragEnter={() => setOver(true)}
          onDragLeave={() => setOver(false)}
          onChange={({ target }) => void importAll(target)}
        />
      </div>
      {results.map((outcome, position) => (
        <Result
          key={position}
          {...outcome}
          dismiss={() => setResults(results.filter((other) => other !== outcome))}
        />
      ))}
    </div>
  );
}
