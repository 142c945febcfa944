import { TextLink } from "@/components/ui/text-link";
import { UntrustedText } from "@/components/ui/untrusted-text";
import type { Advice } from "@/lib/features/grants";

export function AdviceList({ advice }: { advice: Advice[] }) {
  return (
    <ul aria-label="What makes up the bound" className="space-y-1 text-sm wrap-anywhere text-muted">
      {advice.map(({ text, grant, budget }, place) => (
        <li key={place}>
          <UntrustedText text={text} />{" "}
          {grant && advice[place - 1]?.grant !== grant && (
            <TextLink href={`/grants/${grant}`}>See the grant</TextLink>
          )}
          {budget && <TextLink href="/budgets">See the budget</TextLink>}
        </li>
      ))}
    </ul>
  );
}
