import { Notice } from "@/components/ui/notice";
import type { Vocabulary } from "@/lib/features/policy";
import { danglingNames } from "@/lib/features/policy/browser";
import type { CompiledPolicy } from "@/lib/kernel/policy/contract";

const SHOWN = 5;

export function DanglingNotices({ policy, vocabulary }: { policy: CompiledPolicy; vocabulary: Vocabulary }) {
  const warnings = new Set(danglingNames(policy.rules.values(), vocabulary.groups, vocabulary.panels));
  return [...warnings].slice(0, SHOWN).map((warning) => (
    <Notice key={warning} tone="warn">
      {warning}
    </Notice>
  ));
}
