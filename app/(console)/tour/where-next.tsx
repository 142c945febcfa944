import { Card } from "@/components/ui/card";
import { TextLink } from "@/components/ui/text-link";

export function WhereNext() {
  return (
    <Card title="Where next">
      <ul className="list-disc space-y-1.5 pl-5">
        <li>
          <TextLink href="/budgets/edit/back-office">Lower the budget</TextLink>, and watch the worst case
          fall.
        </li>
        <li>
          <TextLink href="/policy">Read the rules</TextLink> that held these payments.
        </li>
        <li>
          <TextLink href="/reconciliation">Find the debit</TextLink> on the bank’s statement that nobody
          authorized.
        </li>
        <li>
          Put your own agent behind Procura with <code>docs/start/tutorial.md</code>.
        </li>
      </ul>
    </Card>
  );
}
