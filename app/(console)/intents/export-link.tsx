import { Download } from "lucide-react";
import { buttonClass } from "@/components/ui/button";
import { queryHref, type Query } from "@/components/ui/query";

export function ExportLink({ query }: { query: Query }) {
  return (
    <a
      download
      href={`/intents/export${queryHref({ ...query, cursor: undefined })}`}
      className={buttonClass({ className: "print:hidden" })}
    >
      <Download aria-hidden /> Export this view
    </a>
  );
}
