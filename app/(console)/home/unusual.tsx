import { Card } from "@/components/ui/card";
import { queryHref } from "@/components/ui/query";
import { TextLink } from "@/components/ui/text-link";
import type { MoneyView } from "@/lib/features/reports";

const SHOWN = 6;

export function Unusual({ money: { unusual, filter } }: { money: MoneyView }) {
  return (
    <Card flush title="Unusual">
      <ul className="divide-y text-sm">
        {unusual.slice(0, SHOWN).map(({ agent, name, status, text }) => (
          <li key={agent + text} className="px-4 py-2.5">
            <TextLink href={`/intents${queryHref({ ...filter, agent, status })}`}>{name}</TextLink> {text}.
          </li>
        ))}
        {unusual.length > SHOWN && (
          <li className="px-4 py-2.5 text-muted">And {unusual.length - SHOWN} more.</li>
        )}
        {unusual.length === 0 && (
          <li className="px-4 py-2.5 text-muted">
            Nothing went wrong at the bank, and no agent’s payments or denials have doubled.
          </li>
        )}
      </ul>
    </Card>
  );
}
