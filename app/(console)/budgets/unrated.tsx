import { Notice } from "@/components/ui/notice";

export function Unrated({ currencies }: { currencies: string[] }) {
  if (currencies.length === 0) return null;
  return (
    <Notice tone="warn" title={`There is no rate for ${currencies.join(", ")}`}>
      A grant allows this, and a budget cannot count it. Such actions are held. Under a hard budget they wait
      until there is a rate, whoever approves.
    </Notice>
  );
}
