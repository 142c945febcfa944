import { TextDiff } from "@/components/ui/text-diff";
import type { PolicyContent } from "@/lib/features/policy";
import { writeYaml } from "@/lib/features/policy/browser";
import { canonical } from "@/lib/kernel/crypto/canonical";

// The log keeps members in canonical order, and a draft in the order they were typed.
const yamlOf = (value: object) =>
  Object.keys(value).length > 0 ? writeYaml(JSON.parse(canonical(value))) : "";

function partsOf({ text, weights, cases }: PolicyContent): [title: string, text: string][] {
  return [
    ["Rules", text],
    ["Risk weights", yamlOf(weights)],
    ["Saved cases", yamlOf(cases)],
  ];
}

export function PolicyDiff({ before, after }: { before: PolicyContent; after: PolicyContent }) {
  const old = new Map(partsOf(before));
  const changed = partsOf(after).filter(([title, text]) => text !== old.get(title));
  if (changed.length === 0) return <p className="text-sm text-muted">No differences.</p>;
  return changed.map(([title, text]) => (
    <div key={title} className="space-y-1.5">
      <h3 className="text-sm font-medium">{title}</h3>
      <TextDiff before={old.get(title)!} after={text} context={4} />
    </div>
  ));
}
