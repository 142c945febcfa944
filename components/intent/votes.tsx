import { Check, CircleDashed } from "lucide-react";
import { Badge } from "@/components/ui/badge";
import { Notice } from "@/components/ui/notice";
import { Time } from "@/components/ui/time";
import { UntrustedText } from "@/components/ui/untrusted-text";
import type { Happening } from "@/lib/features/queue";
import type { ApprovalRequestView } from "@/lib/features/queue/browser";
import { Section } from "./section";
import { EVENTS } from "./wording";

type Names = Record<string, string>;

/** For the top of something that still waits. */
export function RaisedNotice({ timeline }: { timeline: Happening[] }) {
  return (
    timeline.some(({ raised }) => raised) && (
      <Notice tone="warn" title="This now needs more approvals than it first did">
        What else was approved for the same payee in the last day counts too, and the total reaches another
        rule.
      </Notice>
    )
  );
}

export function Votes({ approvalRequest, names }: { approvalRequest: ApprovalRequestView; names: Names }) {
  if (approvalRequest.unscreened) return null;
  const later = approvalRequest.needed - approvalRequest.counted - approvalRequest.open.length;
  return (
    <Section title={`Approvals: ${approvalRequest.counted} of ${approvalRequest.needed}`}>
      {!approvalRequest.reachable && (
        <Notice tone="bad" title="Too few people are eligible to approve this">
          It will expire unless an admin changes groups or signing limits.
        </Notice>
      )}
      <ul className="space-y-1.5 [&_svg]:size-4 [&_svg]:shrink-0 [&>li]:flex [&>li]:items-center [&>li]:gap-2">
        {approvalRequest.approvals.map(({ person, covering, time, lapsed }) => (
          <li key={`${person} ${time}`}>
            <Check aria-hidden className="text-good" />
            <span>
              {names[person]} approved{covering && ` for ${names[covering]}`}{" "}
              <Time at={time} format="relative" />
            </span>
            {lapsed && <Badge tone="warn">No longer counts</Badge>}
          </li>
        ))}
        {approvalRequest.open.map((groups, position) => (
          <li key={position} className="text-muted">
            <CircleDashed aria-hidden /> Waiting for someone in {groups.join(" or ")}
          </li>
        ))}
        {later > 0 && <li className="pl-6 text-muted">Then {later} more, in sequence</li>}
      </ul>
    </Section>
  );
}

const DEEDS = new Map([
  ["approve", "approved"],
  ["reject", "rejected it"],
  ["recall_asked", "noted that the bank was asked to recall it"],
  ["recall_recovered", "noted that money was recovered"],
  ["recall_refused", "noted that the recall was refused"],
  ["return", "returned it for changes"],
  ["stop", "signed a stop"],
  ["in_order", "reviewed it and found it in order"],
  ["concern", "reviewed it and raised a concern"],
]);

function sentence({ type, result, person, covering }: Happening, names: Names): string {
  if (person)
    return `${names[person]} ${DEEDS.get(result ?? "") ?? "commented"}${covering ? ` for ${names[covering]}` : ""}`;
  const said = EVENTS.get(type) ?? type.replace(/[._]/g, " ").replace(/^./, (first) => first.toUpperCase());
  return result && !type.startsWith("token.") ? `${said}: ${result.replace("_", " ")}` : said;
}

export function Timeline({ timeline, names }: { timeline: Happening[]; names: Names }) {
  return (
    <ol className="space-y-2">
      {timeline.map((happening) => (
        <li key={happening.index}>
          <div className="flex flex-wrap justify-between gap-x-3">
            <span className={happening.person ? "font-medium" : "text-muted"}>
              {sentence(happening, names)}
            </span>
            <span className="text-xs leading-5 text-muted">
              <Time at={happening.time} />
            </span>
          </div>
          {happening.note && (
            <p className="mt-1 rounded-md bg-sunken px-3 py-2">
              <UntrustedText text={happening.note} />
            </p>
          )}
        </li>
      ))}
    </ol>
  );
}
