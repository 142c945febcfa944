import { useState } from "react";
import { BackTestCard } from "@/components/policy/back-test-card";
import { ProposePolicy } from "@/components/policy/propose-policy";
import { ShadowButton } from "@/components/policy/shadow-button";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { TextDiff } from "@/components/ui/text-diff";
import { withBreakEvenRules } from "@/lib/features/oversight/browser";
import type { PolicyContent } from "@/lib/features/policy";
import type { RuleForm, Span } from "@/lib/features/policy/browser";
import { OpenInEditor } from "../../policy/edit/open-in-editor";

export interface InForce {
  version: number;
  content: PolicyContent;
  rules: (Span & { id: string })[];
  isAdmin: boolean;
}

export function DraftedRules({
  rules,
  currency,
  inForce,
}: {
  rules: RuleForm[];
  currency: string;
  inForce: InForce;
}) {
  const { version, content, isAdmin } = inForce;
  const text = withBreakEvenRules(content.text, inForce.rules, currency, rules);
  // A back-test runs for the figures that the admin settled on, and not for each one that they type.
  const [drafted, setDrafted] = useState<string>();
  if (text === content.text)
    return <p className="text-sm text-muted">The policy needs no change to follow these figures.</p>;
  if (drafted !== text) {
    return (
      <div>
        <Button variant="primary" onClick={() => setDrafted(text)}>
          Draft the rules and back-test them
        </Button>
      </div>
    );
  }
  return (
    <>
      <BackTestCard text={text} />
      <Card
        title="Draft rules"
        description={`They replace earlier break-even rules in ${currency}. Every other rule and limit still applies.`}
      >
        <TextDiff before={content.text} after={text} />
        {isAdmin && (
          <ProposePolicy content={{ ...content, text }} replaces={version}>
            <OpenInEditor base={{ version, content }} content={{ ...content, text }} />
            <ShadowButton text={text} />
          </ProposePolicy>
        )}
      </Card>
    </>
  );
}
