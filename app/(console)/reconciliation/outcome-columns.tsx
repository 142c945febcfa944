import { Money } from "@/components/ui/money";
import type { Column } from "@/components/ui/table";
import { TextLink } from "@/components/ui/text-link";
import { Time } from "@/components/ui/time";
import { UntrustedText } from "@/components/ui/untrusted-text";
import type { OutcomeRow } from "@/lib/features/bank";

export const OUTCOME_COLUMNS: Column<OutcomeRow>[] = [
  {
    header: "Intent",
    cell: ({ intent, title, reference = "", isClaimed }) => (
      <>
        <TextLink quiet href={`/intents/${intent}`}>
          <UntrustedText text={title} />
        </TextLink>
        <UntrustedText text={reference} className="block text-xs text-muted" />
        {isClaimed && <span className="block text-xs font-medium">An uploaded file names this one</span>}
      </>
    ),
  },
  { header: "Id", secondary: true, cell: ({ intent }) => <code className="text-xs">{intent}</code> },
  { header: "Agent", secondary: true, cell: ({ agent }) => agent },
  { header: "Proposed", secondary: true, cell: ({ time }) => <Time at={time} /> },
  { header: "Amount", numeric: true, cell: ({ amount }) => amount && <Money amount={amount} /> },
];
