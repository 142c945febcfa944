import { useQuery } from "@tanstack/react-query";
import { Download, FileText } from "lucide-react";
import { useState } from "react";
import { Button, buttonClass } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { plainMessage } from "@/components/ui/plain-error";
import { UntrustedText } from "@/components/ui/untrusted-text";
import type { BusinessCase } from "@/lib/features/queue";
import { fetchOk } from "./queries";
import { Section } from "./section";
import { OnBehalf } from "./on-behalf";

type Document = BusinessCase["documents"][number];

const FOLDED_CHARACTERS = 320;
const MAX_VIEWED_BYTES = { text: 200_000, image: 20_000_000 };
const KINDS = {
  "application/pdf": "PDF",
  "image/png": "Image",
  "image/jpeg": "Image",
  "text/plain": "Text",
  "application/octet-stream": "File of unknown type",
};

const sizeOf = (bytes: number) =>
  bytes < 2 ** 20 ? `${Math.ceil(bytes / 2 ** 10)} KB` : `${(bytes / 2 ** 20).toFixed(1)} MB`;

function TextOf({ href }: { href: string }) {
  const { data, error } = useQuery({ queryKey: [href], queryFn: async () => (await fetchOk(href)).text() });
  return (
    <UntrustedText
      text={data ?? (error ? plainMessage(error) : "Loading…")}
      className="block font-mono text-xs"
    />
  );
}

function DocumentRow({ href, name, type, bytes = 0 }: Document & { href: string; name: string }) {
  const [open, setOpen] = useState(false);
  const viewAs = type?.startsWith("image/") ? "image" : type === "text/plain" ? "text" : undefined;
  return (
    <li className="flex min-h-11 flex-wrap items-center gap-2 px-3 py-1.5">
      <FileText aria-hidden className="size-4 text-muted" />
      <span className="flex-1">
        {name}{" "}
        <span className="text-muted">
          · {type ? `${KINDS[type]}, ${sizeOf(bytes)}` : "Never uploaded, or erased"}
        </span>
      </span>
      {viewAs && bytes <= MAX_VIEWED_BYTES[viewAs] && (
        <Button size="sm" aria-label={`View ${name}`} onClick={() => setOpen(true)}>
          View
        </Button>
      )}
      {type && (
        <a
          href={href}
          download
          aria-label={`Download ${name}`}
          className={buttonClass({ size: "sm", variant: "ghost" })}
        >
          <Download aria-hidden />
        </a>
      )}
      <Dialog
        wide
        open={open}
        onClose={() => setOpen(false)}
        title={name}
        description="The agent supplied this. Nobody has verified it."
      >
        {/* eslint-disable-next-line @next/next/no-img-element -- The optimizer would decode an agent's file on the server. */}
        {viewAs === "image" ? <img src={href} alt={name} className="max-w-full" /> : <TextOf href={href} />}
      </Dialog>
    </li>
  );
}

/** A long one is folded, so that an agent cannot push the facts below it out of sight. */
function Summary({ text }: { text: string }) {
  const [isWhole, setWhole] = useState(false);
  const start = /^(?:.*\n?){1,4}/u.exec([...text].slice(0, FOLDED_CHARACTERS).join(""))![0];
  const isFolded = !isWhole && start !== text;
  return (
    <p className="rounded-md border border-dashed border-edge/60 px-3 py-2">
      <UntrustedText text={isFolded ? `${start.trimEnd()}…` : text} />{" "}
      {start !== text && (
        <Button size="sm" variant="ghost" aria-expanded={isWhole} onClick={() => setWhole(!isWhole)}>
          {isWhole ? "Show less" : "Show all"}
        </Button>
      )}
    </p>
  );
}

/** `intent` is any intent that came from the request which holds the case. */
export function BusinessCaseSection({
  intent,
  summary,
  isErased,
  onBehalfOf,
  documents,
}: BusinessCase & { intent: string }) {
  return (
    <Section title="Business case, unverified" origin="claim">
      <OnBehalf of={onBehalfOf} />
      {summary ? (
        <Summary text={summary} />
      ) : (
        <p className="text-muted">
          {isErased ? "Two admins have erased the agent’s request." : "The agent gave no reason."}
        </p>
      )}
      {documents.length > 0 && (
        <ul className="divide-y rounded-md border">
          {documents.map((document, position) => (
            <DocumentRow
              key={document.digest}
              {...document}
              name={`Document ${position + 1}`}
              href={`/intents/${intent}/documents/${document.digest}`}
            />
          ))}
        </ul>
      )}
    </Section>
  );
}
